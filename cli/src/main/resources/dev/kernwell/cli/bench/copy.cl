kernel void copy(global const int* source, global int* target, int count) {
  size_t i = get_global_id(0);
  if (i < (size_t)count) {
    target[i] = source[i];
  }
}
