// A work-group rolls one American put back through two alternating rows of local memory.
kernel void puts_on_tree(global const real* spots, constant real* terms, global real* guarded) {
  local real rows[2][STEPS + 2];
  real spot = spots[get_group_id(0)];
  real strike = terms[0];
  real log_up = terms[1];
  real weight_up = terms[2];
  real weight_down = terms[3];
  int first = get_local_id(0);
  int stride = get_local_size(0);

  for (int node = first; node < STEPS + 2; node += stride) {
    rows[(STEPS + 1) % 2][node] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int level = STEPS; level >= 0; level--) {
    local const real* later = rows[(level + 1) % 2];
    for (int node = first; node <= level; node += stride) {
      real held = weight_up * later[node + 1] + weight_down * later[node];
      rows[level % 2][node] = fmax(held, strike - spot * exp(log_up * (2 * node - level)));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (first == 0) {
    guarded[GUARD + get_group_id(0)] = rows[0][0];
  }
}
