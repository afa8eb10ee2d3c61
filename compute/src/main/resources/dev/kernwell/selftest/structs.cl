#define INLINE static inline __attribute__((always_inline))

typedef struct {
  int a, b, c;
} Triple;

INLINE Triple turned(Triple before, int step) {
  Triple after = {before.b + step, before.c, before.a + before.b};
  return after;
}

INLINE Triple turned_often(Triple triple, int steps) {
  for (int step = 0; step < steps; step++) {
    triple = turned(triple, step);
  }
  return triple;
}

kernel void turn(global int* guarded) {
  int i = get_global_id(0);
  Triple first = {i, 2, 3};
  Triple last = turned_often(first, 5);
  vstore3((int3)(last.a, last.b, last.c), i, guarded + GUARD);
}
