// Does almost nothing, so that its time is the cost of a launch.
kernel void accumulate(global int* total, global const int* term, int weight, float unused) {
  total[0] += weight * term[0];
}
