#define TO_INTEGER(T, SECTION, MODE) \
  RESULT(SECTION) = convert_##T##MODE(FROM_BITS(xs[INDEX(SECTION)]));

#define FROM_INTEGER(T, SECTION, CONVERT) \
  RESULT(SECTION) = TO_BITS(CONVERT((T) xs[INDEX(SECTION)]));

#define TO_INTEGERS(NAME, MODE) \
  kernel void NAME(SAMPLES) { EACH_INTEGER_TYPE(TO_INTEGER, MODE) }

#define FROM_INTEGERS(NAME, CONVERT) \
  kernel void NAME(SAMPLES) { EACH_INTEGER_TYPE(FROM_INTEGER, CONVERT) }

#define TO_FLOAT(NAME, CONVERT) \
  kernel void NAME(SAMPLES) { RESULT(0) = as_int(CONVERT(FROM_BITS(xs[INDEX(0)]))); }

// The half is kept in the operand that is otherwise unused.
#define THROUGH_HALF(NAME, STORE)                                                  \
  kernel void NAME(global const long* xs, global long* ys, global long* guarded) { \
    global half* kept = (global half*) (ys + INDEX(0));                            \
    STORE(FROM_BITS(xs[INDEX(0)]), 0, kept);                                       \
    RESULT(0) = TO_BITS(vload_half(0, kept));                                      \
  }
