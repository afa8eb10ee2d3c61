// Keeps a core busy with a chain of integer steps, which the host can repeat.
kernel void spin(global uint* out, int steps) {
  uint state = get_global_id(0);
  for (int i = 0; i < steps; i++) {
    state = state * 1664525u + (state >> 16) + 1013904223u;
  }
  out[get_global_id(0)] = state;
}
