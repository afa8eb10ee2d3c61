kernel void loop(global uint* guarded, uint count) {
  global uint* dst = guarded + GUARD;
  // The only work-item gets 100, which the compiler cannot know.
  uint n = 100 * ((uint) get_global_id(0) + 1);
  LOOPS
}
