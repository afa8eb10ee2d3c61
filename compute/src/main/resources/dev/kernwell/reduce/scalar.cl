// For operations whose accumulator is one number, which is also the result.

typedef RESULT_TYPE acc_t;

RESULT_TYPE result_of(acc_t total) { return total; }

void save(acc_t total, global long* words) { words[0] = BITS_OF(total); }
