#define EVALUATE(NAME, EXPRESSION)    \
  kernel void NAME(SAMPLES) {         \
    real x = FROM_BITS(xs[INDEX(0)]); \
    real y = FROM_BITS(ys[INDEX(0)]); \
    RESULT(0) = TO_BITS(EXPRESSION);  \
  }
