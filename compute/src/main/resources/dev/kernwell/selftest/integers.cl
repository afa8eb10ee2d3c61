// The host wraps each result to its type, since an out-of-range cast is the driver's to define.
#define ON_TYPE(T, SECTION, EXPRESSION) \
  {                                     \
    T x = (T) xs[INDEX(SECTION)];       \
    T y = (T) ys[INDEX(SECTION)];       \
    RESULT(SECTION) = (EXPRESSION);     \
  }

#define ON_EVERY_TYPE(NAME, EXPRESSION) \
  kernel void NAME(SAMPLES) { EACH_INTEGER_TYPE(ON_TYPE, EXPRESSION) }
