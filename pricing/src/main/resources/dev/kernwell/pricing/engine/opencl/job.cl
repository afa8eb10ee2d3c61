// How a chunk of a book lies in memory. Chunk.java writes this layout.
//
// An item is one price to compute: a row, or for risk a row under one shift. A row's shifts are
// neighbours, since they cost alike, and are padded to whole vectors, so that its bits never depend
// on the other rows.

enum { SPOTS, STRIKES, YEARS, RATES, YIELDS, VOLATILITIES, UNITS };

// Bits of a row's word; the rest is the index of its first dividend.
enum { IS_VALID = 1, IS_CALL = 2, IS_AMERICAN = 4, FLAG_BITS = 3 };

typedef struct {
  global const real* columns;
  global const int* words;  // one for each row, an end mark, then the order to take the rows in
  global const real* dividends;
  global const real* shifts;  // pairs of a factor on the spot and an addition to the volatility
  global real* results;       // columns: the price and any Greeks, or one for each shift
  int rows;
  int shiftCount;  // 0 unless this is risk
  int markets;     // 1, or MARKETS for Greeks
} Job;

#define JOB_PARAMETERS                                                                \
  global const real *columns, global const int *words, global const real *dividends, \
      global const real *shifts, global real *results, int rows, int shiftCount, int markets

#define JOB_ARGUMENTS {columns, words, dividends, shifts, results, rows, shiftCount, markets}

typedef struct {
  int row;
  int shift;
  bool exists;
  bool valid;
} Item;

INLINE Item itemAt(const Job* job, int index) {
  Item item = {index, 0, index < job->rows, false};
  if (job->shiftCount > 0) {
    int padded = (job->shiftCount + LANES - 1) / LANES * LANES;
    item.row = index / padded;
    item.shift = index % padded;
    item.exists = item.row < job->rows && item.shift < job->shiftCount;
  }
  if (item.exists) {
    item.row = job->words[job->rows + 1 + item.row];
    item.valid = job->words[item.row] & IS_VALID;
  }
  return item;
}

SET_UP Contract contractOf(const Job* job, Item item) {
  global const real* row = job->columns + item.row;
  int word = job->words[item.row];
  int firstDividend = word >> FLAG_BITS;
  Contract c = {(word & IS_CALL) != 0,
                (word & IS_AMERICAN) != 0,
                row[SPOTS * job->rows],
                row[STRIKES * job->rows],
                row[YEARS * job->rows],
                row[RATES * job->rows],
                row[YIELDS * job->rows],
                row[VOLATILITIES * job->rows],
                (job->words[item.row + 1] >> FLAG_BITS) - firstDividend,
                job->dividends + 2 * firstDividend};
  if (job->shiftCount > 0) {
    c.spot *= job->shifts[2 * item.shift];
    c.volatility = fmax(c.volatility + job->shifts[2 * item.shift + 1], 0.0);
  }
  return c;
}

SET_UP void storeResult(const Job* job, Item item, Greeks greeks) {
  global real* row = job->results + item.row;
  if (job->shiftCount > 0) {
    real units = job->columns[UNITS * job->rows + item.row];
    row[item.shift * job->rows] = item.valid ? units * greeks.price : 0;
    return;
  }
  row[0] = greeks.price;
  if (job->markets > 1) {
    row[job->rows] = greeks.delta;
    row[2 * job->rows] = greeks.gamma;
    row[3 * job->rows] = greeks.theta;
    row[4 * job->rows] = greeks.vega;
    row[5 * job->rows] = greeks.rho;
  }
}

INLINE Greeks noResult(void) {
  Greeks none = {NAN, NAN, NAN, NAN, NAN, NAN};
  return none;
}
