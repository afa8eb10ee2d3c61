// Product of ints or longs. The magnitude sticks at ULONG_MAX instead of wrapping, and only a zero
// can bring it back, so the host can tell whether the true product fits in a long.

typedef struct { ulong magnitude, negative; } acc_t;

acc_t identity(void) { return (acc_t){1, 0}; }

acc_t map(long x, long index) { return (acc_t){min((ulong)x, -(ulong)x), x < 0}; }

acc_t combine(acc_t a, acc_t b) {
  const bool fits = mul_hi(a.magnitude, b.magnitude) == 0;
  return (acc_t){fits ? a.magnitude * b.magnitude : ULONG_MAX, a.negative ^ b.negative};
}

RESULT_TYPE result_of(acc_t total) { return total.negative ? -total.magnitude : total.magnitude; }

void save(acc_t total, global long* words) { *(global acc_t*)words = total; }
