// Mixes each value in place. The result depends on the order of the launches.
kernel void stir(global uint* guarded, uint rounds) {
  uint i = get_global_id(0);
  uint value = guarded[GUARD + i];
  for (uint done = 0; done < rounds; done++) {
    value = (value ^ value >> 15) * 1664525 + rounds + i;
  }
  guarded[GUARD + i] = value;
}
