// Each work-item has its own number of rounds, and in each round all run the same inner loops.
kernel void uneven(global int* guarded) {
  int id = get_global_id(0);
  int total = 0;
#if WITH_BARRIER
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  int left = 1;
#pragma unroll 1
  for (int done = 0; left > 0; done++) {
    int parts[6];
#pragma unroll 1
    for (int i = 0; i < 6; i++) {
      parts[i] = i * (id + 1);
    }
    for (int i = 0; i < 6; i++) {
      total += parts[i];
    }
    if (done > 0) {
      left = id % 11 - done;
    }
  }
  guarded[GUARD + id] = total;
}
