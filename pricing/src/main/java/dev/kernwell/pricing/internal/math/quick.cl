// Special functions for integrands: several times quicker than the built-in ones, and good to 5e-11
// in double. This follows quick_in_float.cl or quick_in_real.cl. Literals end in f where they can,
// since a double one would widen a float.

#if IN_FLOAT && LANES == 1

INLINE float TYPED(quickExp)(float x) { return HARDWARE_EXP(x); }
INLINE float TYPED(quickExpNearZero)(float x) { return HARDWARE_EXP(x); }
INLINE float TYPED(quickLog)(float x) { return HARDWARE_LOG(x); }
INLINE float TYPED(quickReciprocal)(float x) { return HARDWARE_RECIPROCAL(x); }
INLINE float TYPED(quickRoot)(float x) { return HARDWARE_SQRT(x); }

#else

// A minimax polynomial for sizes up to half the log of 2.
INLINE reals quickExpNearZero(reals x) {
  reals sum = 0.001394465779683719 + x * 0.0001979034580046359;
  sum = 0.00833349705982528 + x * sum;
  sum = 0.04166629497145767 + x * sum;
  sum = 0.16666665869029848 + x * sum;
  sum = 0.5000000067675618 + x * sum;
  return 1 + x * (1 + x * sum);
}

// Adding ROUNDER rounds to a whole number, and leaves that number in the low bits.
INLINE reals quickExp(reals x) {
  reals rounded = x * 1.4426950408889634 + ROUNDER;
  reals near = quickExpNearZero(x - (rounded - ROUNDER) * 0.6931471805599453);
  reals power = AS_REALS(AS_BITS(near) + (AS_BITS(rounded) << MANTISSA_BITS));
  return x < LEAST_POWER ? 0 : power;
}

// The series for the inverse hyperbolic tangent, on a mantissa from √½ to √2.
INLINE reals quickLog(reals x) {
  BITS twos = (AS_BITS(x) - AS_BITS((reals)0.7071067811865476)) >> MANTISSA_BITS;
  reals mantissa = AS_REALS(AS_BITS(x) - (twos << MANTISSA_BITS)) + 0 * x;
  reals s = (mantissa - 1) / (mantissa + 1);
  reals z = s * s;
  reals sum = 2.0 / 9 + z * (2.0 / 11 + z * (2.0 / 13 + z * (2.0 / 15)));
  reals whole = AS_REALS(twos + AS_BITS((reals)ROUNDER)) - ROUNDER;
  return whole * 0.6931471805599453 + s * (2 + z * (2.0 / 3 + z * (2.0 / 5 + z * (2.0 / 7 + z * sum))));
}

// For sizes that a float can hold.
INLINE reals quickReciprocal(reals x) {
#if LANES == 1
  real rough = HARDWARE_RECIPROCAL((float)x);
  return rough + rough * (1 - x * rough);
#else
  return 1 / x;
#endif
}

INLINE reals quickRoot(reals x) { return sqrt(x); }

#endif

// These let a NaN in x through.
INLINE Numbers TYPED(notUnder)(Numbers x, Numbers least) { return x < least ? least : x; }
INLINE Numbers TYPED(notOver)(Numbers x, Numbers most) { return x > most ? most : x; }

// weight Φ(z), given bell = weight exp(-z²/2). QuickNormal.java explains.
INLINE Numbers TYPED(quickCumulative)(Numbers z, Numbers weight, Numbers bell) {
  Numbers t = TYPED(quickReciprocal)((Number)TAIL_SHIFT + fabs(z));
  Numbers sum = (Number)TAIL_7 + t * (Number)TAIL_8;
  sum = (Number)TAIL_6 + t * sum;
  sum = (Number)TAIL_5 + t * sum;
  sum = (Number)TAIL_4 + t * sum;
  sum = (Number)TAIL_3 + t * sum;
  sum = (Number)TAIL_2 + t * sum;
  sum = (Number)TAIL_1 + t * sum;
  Numbers tail = t * bell * sum;
  return z > 0 ? weight - tail : tail;
}
