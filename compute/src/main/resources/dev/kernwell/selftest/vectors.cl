// Both addresses are aligned only to an element, which is all that vload and vstore may assume.
#define LOAD_AND_STORE(NAME, T, WIDTH)                           \
  kernel void NAME(global const T* in, global T* guarded) {      \
    size_t i = get_global_id(0);                                 \
    vstore##WIDTH(~vload##WIDTH(i, in + 1), i, guarded + GUARD); \
  }

#define ON_INT4(NAME, EXPRESSION)                                \
  kernel void NAME(global const int4* in, global int* guarded) { \
    int4 v = in[get_global_id(0)];                               \
    vstore4(EXPRESSION, get_global_id(0), guarded + GUARD);      \
  }
