// Each kernel has an input, a place in local memory and an output for every work-item.
#define PARAMETERS global const uint* in, local uint* row, global uint* guarded
#define ITEM ((uint) get_local_id(0))
#define SIZE ((uint) get_local_size(0))
#define INPUT in[get_global_id(0)]
#define OUTPUT guarded[GUARD + get_global_id(0)]

kernel void check_reverse(PARAMETERS) {
  row[ITEM] = INPUT;
  barrier(CLK_LOCAL_MEM_FENCE);
  OUTPUT = row[SIZE - 1 - ITEM];
}

// A local variable of the kernel's own must not overlap the one that is passed in.
kernel void check_broadcast(PARAMETERS) {
  local uint last;
  row[ITEM] = INPUT;
  if (ITEM == SIZE - 1) {
    last = INPUT;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  OUTPUT = row[ITEM] + last;
}

// Barriers in a loop, with a private value that lives across them.
kernel void check_scan(PARAMETERS) {
  uint sum = INPUT;
  for (uint reach = 1; reach < SIZE; reach *= 2) {
    row[ITEM] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (ITEM >= reach) {
      sum += row[ITEM - reach];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  OUTPUT = sum;
}

// Only odd groups reach the barriers, and each a different number of times.
kernel void check_conditional(PARAMETERS) {
  uint value = INPUT;
  if (get_group_id(0) % 2 == 1) {
    for (uint turn = 0; turn < get_group_id(0); turn++) {
      row[ITEM] = value;
      barrier(CLK_LOCAL_MEM_FENCE);
      value = row[(ITEM + 1) % SIZE];
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  }
  OUTPUT = value;
}

kernel void check_global_fence(PARAMETERS) {
  OUTPUT = INPUT;
  barrier(CLK_GLOBAL_MEM_FENCE);
  uint neighbour = guarded[GUARD + get_group_id(0) * SIZE + (ITEM + 1) % SIZE];
  barrier(CLK_GLOBAL_MEM_FENCE);
  OUTPUT = neighbour;
}

kernel void check_async_copy(PARAMETERS) {
  size_t first = get_group_id(0) * SIZE;
  event_t copied = async_work_group_copy(row, in + first, SIZE, 0);
  wait_group_events(1, &copied);
  barrier(CLK_LOCAL_MEM_FENCE);
  row[ITEM] += ITEM;
  barrier(CLK_LOCAL_MEM_FENCE);
  copied = async_work_group_copy(guarded + GUARD + first, (const local uint*) row, SIZE, 0);
  wait_group_events(1, &copied);
}
