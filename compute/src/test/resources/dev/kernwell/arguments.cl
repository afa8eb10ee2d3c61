// Kernels that write down what they were given.

typedef float real;
typedef real wrapped;
typedef struct {
  int count;
  float scale;
  long base;
} Settings;

// Each work-item writes its three global ids and the size of its group.
kernel void where(global long* out) {
  size_t place = 0;
  for (int d = get_work_dim() - 1; d >= 0; d--) {
    place = place * get_global_size(d) + get_global_id(d) - get_global_offset(d);
  }
  for (int d = 0; d < 3; d++) {
    out[4 * place + d] = get_global_id(d);
  }
  out[4 * place + 3] = get_local_size(0) * get_local_size(1) * get_local_size(2);
}

kernel void scalars(global long* out, char a, uchar b, short c, ushort d, int e, uint f, long g,
                    float h, double i) {
  out[0] = a, out[1] = b, out[2] = c, out[3] = d, out[4] = e, out[5] = f, out[6] = g;
  out[7] = as_int(h), out[8] = as_long(i);
}

kernel void compound(global wrapped* out, float3 v, int2 pair, Settings settings, wrapped plain,
                     constant Settings* table) {
  out[0] = v.x + 10 * v.y + 100 * v.z;
  out[1] = pair.x - pair.y;
  out[2] = settings.base + settings.count * settings.scale;
  out[3] = plain;
  out[4] = table[0].count;
}

// Reverses each group of four through local memory.
kernel __attribute__((reqd_work_group_size(4, 1, 1))) void reverse(global int* v, local int* room) {
  room[get_local_id(0)] = v[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  v[get_global_id(0)] = room[3 - get_local_id(0)];
}

kernel void add(global int* v, int term) { v[get_global_id(0)] += term; }

kernel void add_to_each(global int* v, long count) {
  for (long i = 0; i < count; i++) {
    v[i]++;
  }
}

kernel void firsts(global int* out, global const int* a, global const int* b) {
  out[0] = a[0], out[1] = b[0];
}

kernel void poke(global char* v, long at) { v[at] += 1; }

// Takes time in proportion to its steps, and leaves their number.
kernel void slow(global int* v, int steps) {
  uint state = v[1];
  for (int i = 0; i < steps; i++) {
    state = state * 1664525u + (state >> 16);
  }
  v[0] = steps;
  v[1] = state;
}
