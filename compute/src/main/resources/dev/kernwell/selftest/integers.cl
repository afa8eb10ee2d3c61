#define ON_TYPE(T, SECTION, EXPRESSION) \
  {                                     \
    T x = (T) xs[INDEX(SECTION)];       \
    T y = (T) ys[INDEX(SECTION)];       \
    RESULT(SECTION) = (T) (EXPRESSION); \
  }

#define ON_EVERY_TYPE(NAME, EXPRESSION) \
  kernel void NAME(SAMPLES) { EACH_INTEGER_TYPE(ON_TYPE, EXPRESSION) }
