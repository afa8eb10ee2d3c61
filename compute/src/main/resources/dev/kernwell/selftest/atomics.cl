#if BYTES == 8
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define T long
#define ATOMIC(OPERATION) atom_##OPERATION
#else
#define T int
#define ATOMIC(OPERATION) atomic_##OPERATION
#endif

#define ADD_BY_EXCHANGE(CELL, VALUE)                    \
  T seen = 0;                                           \
  T guess;                                              \
  do {                                                  \
    guess = seen;                                       \
    seen = ATOMIC(cmpxchg)(CELL, guess, guess + VALUE); \
  } while (seen != guess)

// Every work-item updates output 0 in global memory, and its group's cell in local memory, which
// becomes output 1 + the group's id.
#define IN_GLOBAL_AND_LOCAL(NAME, STATEMENT)                \
  kernel void NAME(global const T* in, global T* guarded) { \
    local T group_cell;                                     \
    T v = in[get_global_id(0)];                             \
    if (get_local_id(0) == 0) {                             \
      group_cell = START;                                   \
    }                                                       \
    barrier(CLK_LOCAL_MEM_FENCE);                           \
    {                                                       \
      volatile global T* cell = guarded + GUARD;            \
      STATEMENT;                                            \
    }                                                       \
    {                                                       \
      volatile local T* cell = &group_cell;                 \
      STATEMENT;                                            \
    }                                                       \
    barrier(CLK_LOCAL_MEM_FENCE);                           \
    if (get_local_id(0) == 0) {                             \
      guarded[GUARD + 1 + get_group_id(0)] = group_cell;    \
    }                                                       \
  }
