// Each kernel copies its input by way of one address space.

kernel void through_global(global const uint* in, global uint* guarded) {
  guarded[GUARD + get_global_id(0)] = in[get_global_id(0)];
}

kernel void through_constant(constant uint* in, global uint* guarded) {
  guarded[GUARD + get_global_id(0)] = in[get_global_id(0)];
}

// An index that depends on the data keeps the array out of registers.
kernel void through_private(global const uint* in, global uint* guarded) {
  uint value = in[get_global_id(0)];
  uint slots[16];
  for (uint i = 0; i < 16; i++) {
    slots[(value + i) % 16] = value + i;
  }
  guarded[GUARD + get_global_id(0)] = slots[value % 16];
}
