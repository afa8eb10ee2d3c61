// How a chunk of a book lies in memory, and how an algorithm's kernel finds its work there.
// StagedRows.java and DeviceChunk.java write this layout; Column.java is its schema.
//
// An item is what is routed as a whole: a row or, to revalue, a row under one group of shifts.

typedef struct {
  global const real* numbers;  // each column's constant, then the columns that vary
  global const uchar* flags;
  global const int4* spans;  // for each row: its first dividend, how many count, and so for pieces
  global const real* carries;
  int varying;  // a bit for each number column that is not one constant, then one for the flags
  int hasCarries;
  int rows;
  global const real* shifts;   // for each range, its reach and then the columns of its moves
  global const int* settings;  // the method's own
  global int* order;           // the items by algorithm and sort key, then those declined
  global int* tallies;         // of the items with each key, and then as named below
  global real* results;        // columns: the price and any Greeks, a search, or one for each shift
  int kind;
  int outputs;    // a bit for each column of results that is wanted
  int groupSize;  // 1 unless the job is to revalue
  int firstRange;
  int shiftCount;
  int items;
  int first;  // the part of `order` that this launch takes
  int count;
} Job;

#define JOB_PARAMETERS                                                                      \
  global const real *numbers, global const uchar *flags, global const int4 *spans,          \
      global const real *carries, int varying, int hasCarries, int rows,                    \
      global const real *shifts, global const int *settings, global int *order,             \
      global int *tallies, global real *results, int kind, int outputs, int groupSize,      \
      int firstRange, int shiftCount, int items, int first, int count

// A kernel that is built for one kind of job loses the code of the others.
#ifndef KIND
#define KIND kind
#endif

#define JOB_ARGUMENTS                                                                    \
  {numbers, flags, spans, carries, varying, hasCarries, rows, shifts, settings, order,   \
   tallies, results, KIND, outputs, groupSize, firstRange, shiftCount, items, first, count}

// In place of a key or a trial's price: no algorithm takes the contract.
#define REFUSED (-1)

// After those of the keys come the tallies of the items refused, and of those declined.
enum { REFUSALS = SORT_KEYS, DECLINES };

// The columns of a search that the router and the algorithms use. The rest are its own.
// The stand-in's yield is NaN while the row itself is tried.
enum { TRIAL_PRICE, TRIAL_VOLATILITY, SEARCH_STATE, STAND_IN_YIELD };

// The least and the most that a range's spots are multiplied by.
enum { LEAST_FACTOR, MOST_FACTOR, REACH_SIZE };

// A move multiplies the spot and the value, and adds to the others.
enum { SPOT_FACTOR, VOLATILITY_SHIFT, RATE_SHIFT, YIELD_SHIFT, VALUE_FACTOR, MOVE_SIZE };

// One price to compute.
typedef struct {
  int item;
  int row;
  int shift;
  bool exists;
} Task;

INLINE Task taskOf(const Job* job, int item) {
  int group = job->kind == JOB_REVALUE ? item / job->rows : 0;
  Task task = {item, item - group * job->rows, group * job->groupSize, true};
  return task;
}

// The first shift of the launch's item at `index`.
INLINE Task itemAt(const Job* job, int index) {
  Task task = taskOf(job, job->order[job->first + min(index, job->count - 1)]);
  task.exists = index < job->count;
  return task;
}

// An item's shifts are neighbours, since they cost alike. They are padded to whole vectors of
// `lanes`, so that a row's bits never depend on the other rows.
INLINE Task taskAt(const Job* job, int index, int lanes) {
  int padded = job->kind == JOB_REVALUE ? (job->groupSize + lanes - 1) / lanes * lanes : 1;
  Task task = itemAt(job, index / padded);
  task.shift += index % padded;
  task.exists &= index % padded < job->groupSize;
  return task;
}

INLINE real numberAt(const Job* job, int column, int row) {
  int before = popcount(job->varying & ((1 << column) - 1));
  bool varies = job->varying >> column & 1;
  return job->numbers[varies ? NUMBER_COLUMNS + before * job->rows + row : column];
}

INLINE global real* resultAt(const Job* job, int column, int row) {
  return job->results + (size_t)column * job->rows + row;
}

// A row as it was sent. A dividend count of -1 stands for a carry past the limits.
INLINE Contract rowAt(const Job* job, int row) {
  int flags = job->flags[job->varying >> NUMBER_COLUMNS ? row : 0];
  Contract c = {flags >> COLUMN_CALL & 1,
                flags >> COLUMN_AMERICAN & 1,
                numberAt(job, COLUMN_SPOT, row),
                numberAt(job, COLUMN_STRIKE, row),
                numberAt(job, COLUMN_YEARS, row),
                numberAt(job, COLUMN_RATE, row),
                numberAt(job, COLUMN_YIELD, row),
                numberAt(job, COLUMN_VOLATILITY, row),
                0,
                1,
                job->carries,
                job->carries};
  if (job->hasCarries) {
    int4 span = job->spans[row];
    c.dividends += span.s0;
    c.dividendCount = span.s1;
    c.pieces += span.s2;
    c.pieceCount = span.s3;
  }
  return c;
}

INLINE global const real* rangeOf(const Job* job, Task task) {
  int range = (int)numberAt(job, COLUMN_RANGE, task.row) - job->firstRange;
  return job->shifts + range * (REACH_SIZE + MOVE_SIZE * job->shiftCount);
}

INLINE real moveOf(const Job* job, Task task, int column) {
  return rangeOf(job, task)[REACH_SIZE + column * job->shiftCount + task.shift];
}

// A task's contract, but for the shift of its spot.
INLINE Contract atOwnSpot(const Job* job, Task task) {
  Contract c = rowAt(job, task.row);
  if (job->kind == JOB_REVALUE) {
    real shift = moveOf(job, task, VOLATILITY_SHIFT);
    // A negative volatility is kept, for the limits to refuse.
    c.volatility = c.volatility >= 0 ? atLeast(c.volatility + shift, 0) : c.volatility;
    c.rate += moveOf(job, task, RATE_SHIFT);
    c.yield += moveOf(job, task, YIELD_SHIFT);
  } else if (job->kind == JOB_IMPLIED) {
    c.volatility = *resultAt(job, TRIAL_VOLATILITY, task.row);
    if (job->hasCarries && !isnan(*resultAt(job, STAND_IN_YIELD, task.row))) {
      c.yield = *resultAt(job, STAND_IN_YIELD, task.row);
      c.dividendCount = 0;
      c.pieceCount = 1;
    }
  }
  return c;
}

INLINE real spotFactor(const Job* job, Task task) {
  return job->kind == JOB_REVALUE ? moveOf(job, task, SPOT_FACTOR) : 1;
}

// The least and the most that the spot is multiplied by, in the shifts that one solve serves.
typedef struct {
  real least;
  real most;
} SpotRange;

INLINE SpotRange reachOfTask(const Job* job, Task task) {
  SpotRange reach = {1, 1};
  if (job->groupSize > 1) {
    reach.least = rangeOf(job, task)[LEAST_FACTOR];
    reach.most = rangeOf(job, task)[MOST_FACTOR];
  }
  return reach;
}

SET_UP Contract contractOf(const Job* job, Task task) {
  Contract c = atOwnSpot(job, task);
  c.spot *= spotFactor(job, task);
  return c;
}

// Whether a kernel that finds vega and rho by differences must price one of the markets.
INLINE bool needsMarket(const Job* job, int market) {
  return market == 0 || (job->kind == JOB_GREEKS && job->outputs >> (market <= 2 ? 4 : 5) & 1);
}

INLINE void storePrice(const Job* job, Task task, real price) {
  if (job->kind == JOB_REVALUE) {
    price = numberAt(job, COLUMN_UNITS, task.row) * price * moveOf(job, task, VALUE_FACTOR);
  }
  *resultAt(job, task.shift, task.row) = price;
}

SET_UP void storeResult(const Job* job, Task task, Greeks greeks) {
  storePrice(job, task, greeks.price);
  if (job->kind == JOB_GREEKS) {
    *resultAt(job, 1, task.row) = greeks.delta;
    *resultAt(job, 2, task.row) = greeks.gamma;
    *resultAt(job, 3, task.row) = greeks.theta;
    *resultAt(job, 4, task.row) = greeks.vega;
    *resultAt(job, 5, task.row) = greeks.rho;
  }
}

// Leaves an item that an algorithm could not solve to the router's last one.
INLINE void decline(const Job* job, Task task) {
  job->order[job->items + atomic_inc(job->tallies + DECLINES)] = task.item;
}
