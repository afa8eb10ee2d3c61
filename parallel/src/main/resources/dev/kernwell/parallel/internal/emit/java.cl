// Java's arithmetic, where OpenCL C's differs. A kernel gets only the functions that it calls, so
// each stands alone in its paragraph. INTEGER stands for int and long, and REAL for float and double.
// FUNCTION stands for each of OpenCL's functions of one real number.

INTEGER INTEGER_add(INTEGER a, INTEGER b) { return (uINTEGER) a + (uINTEGER) b; }

INTEGER INTEGER_subtract(INTEGER a, INTEGER b) { return (uINTEGER) a - (uINTEGER) b; }

INTEGER INTEGER_multiply(INTEGER a, INTEGER b) { return (uINTEGER) a * (uINTEGER) b; }

// A processor traps when it divides the least number by -1.
INTEGER INTEGER_divide(INTEGER a, INTEGER b) { return b == -1 ? (INTEGER) (0 - (uINTEGER) a) : a / b; }

INTEGER INTEGER_remainder(INTEGER a, INTEGER b) { return b == -1 ? 0 : a % b; }

INTEGER INTEGER_shift_left(INTEGER a, int bits) { return (uINTEGER) a << bits; }

INTEGER INTEGER_shift_right(INTEGER a, int bits) { return a >> bits; }

INTEGER INTEGER_shift_unsigned(INTEGER a, int bits) { return (uINTEGER) a >> bits; }

INTEGER INTEGER_min(INTEGER a, INTEGER b) { return a < b ? a : b; }

INTEGER INTEGER_max(INTEGER a, INTEGER b) { return a > b ? a : b; }

// NVIDIA takes what looks like an absolute value to be positive, which the least number's is not.
INTEGER INTEGER_abs(INTEGER a) { return (uINTEGER) a - ((uINTEGER) (a < 0 ? a : 0) << 1); }

// Where NVIDIA sees an int widened, it may widen a loop's counter that wraps round, or lose the
// conversion to a float whose bits the int holds.
long int_to_long(int a) { return as_long((int2) (a, a >> 31)); }

// NVIDIA clears a long with a slow instruction, and may read it too soon if a branch could replace
// it with a product. A launch has at most three dimensions, which the compiler does not know.
long long_zero(void) { return get_work_dim() >> 2; }

int INTEGER_bit_count(INTEGER a) { return popcount(a); }

int INTEGER_leading_zeros(INTEGER a) { return clz(a); }

float int_as_float(int bits) { return as_float(bits); }

// NVIDIA drops fabs where no value can be under 0, and so keeps the sign of -0.0.
REAL REAL_abs(REAL a) { return as_REAL(as_uINTEGER(a) << 1 >> 1); }

// NaN wins, and -0.0 is below 0.0.
REAL REAL_min(REAL a, REAL b) {
  return a < b ? a : b < a ? b : a == b ? as_REAL(as_INTEGER(a) | as_INTEGER(b)) : a + b;
}

// NaN wins, and 0.0 is above -0.0.
REAL REAL_max(REAL a, REAL b) {
  return a > b ? a : b > a ? b : a == b ? as_REAL(as_INTEGER(a) & as_INTEGER(b)) : a + b;
}

// Some drivers' saturating conversions do not turn NaN into 0. It is tested for first, since NVIDIA
// forgets it in a comparison that no number could fail.
int REAL_to_int(REAL a) {
  return a != a ? 0 : a >= 0x1p31f ? INT_MAX : a <= -0x1p31f ? INT_MIN : (int) a;
}

long REAL_to_long(REAL a) {
  return a != a ? 0 : a >= 0x1p63f ? LONG_MAX : a <= -0x1p63f ? LONG_MIN : (long) a;
}

// PoCL's library casts its argument to an int, so a NaN that the compiler can see gives any result.
REAL REAL_FUNCTION(REAL a) { return a != a ? a : FUNCTION(a); }

// In C these powers of 1 and -1 are 1. A square is exact, as it is in Java.
double double_pow(double a, double b) {
  return b == 2 ? a * a : fabs(a) == 1 && !isfinite(b) ? (double) NAN : pow(a, b);
}

bool in_bounds(int index, int length) { return (uint) index < (uint) length; }

// The first item to fail leaves its report, which the host turns into Java's exception.
void report_fault(global int* fault, int site, int index, int length, int x, int y, int z) {
  if (atomic_cmpxchg(fault, 0, site) == 0) {
    fault[1] = index;
    fault[2] = length;
    fault[3] = x;
    fault[4] = y;
    fault[5] = z;
  }
}
