// The kernel of the `auto` method. Auto.java and CertainPath.java explain.

INLINE void consider(const Contract* c, real netSpot, real time, Quote* best) {
  real side = c->call ? 1 : -1;
  real shares = netSpot > 0 ? exp(-c->yield * time) : 0;
  real value = side * (shares * netSpot - c->strike * exp(-c->rate * time));
  if (value > best->price) {
    Quote quote = {value, side * shares, 0, time == 0};
    *best = quote;
  }
}

// Without volatility the stock's path is known, so only the time to exercise is chosen.
SET_UP Quote certainPath(const Contract* c) {
  Quote best = {0, 0, 0, false};
  real netSpot = c->spot;
  real start = 0;
  for (int i = 0; i <= c->dividendCount; i++) {
    real end = i < c->dividendCount ? dividendYears(c, i) : c->years;
    if (c->american) {
      consider(c, netSpot, start, &best);
      consider(c, netSpot, end, &best);
      real balance = log(c->rate * c->strike / (c->yield * netSpot)) / (c->rate - c->yield);
      if (balance > start && balance < end) {
        consider(c, netSpot, balance, &best);
      }
    }
    if (i < c->dividendCount) {
      netSpot = fmax(netSpot - dividendAmount(c, i) * exp((c->yield - c->rate) * end), 0.0);
    }
    start = end;
  }
  consider(c, netSpot, c->years, &best);
  return best;
}

INLINE int stepsFor(const Contract* c) {
  real deviation = deviationOf(c);
  if (deviation < NEGLIGIBLE_DEVIATION) {
    return 0;
  }
  real steps = c->dividendCount == 0 ? BASE_STEPS : BASE_STEPS_WITH_DIVIDENDS;
  steps += STEPS_PER_VARIANCE * deviation * deviation;
  if (mayExerciseEarly(c)) {
    real earned = c->call ? c->yield : c->rate;
    real forgone = c->call ? c->rate : c->yield;
    real incentive = earned - (forgone > 0 ? fmin(forgone, earned) / (1 + deviation) : forgone);
    real squeeze = fmax(earned - forgone, 0.0) * c->years / deviation;
    real overLife = STEPS_PER_TOTAL_INCENTIVE + STEPS_PER_SQUEEZE * squeeze;
    steps += incentive * (STEPS_PER_INCENTIVE + c->years * overLife);
  }
  int whole = (int)fmin(steps, (real)MAX_STEPS);
  return whole - whole % COARSE_DIVISOR;
}

INLINE Greeks evaluate(const Contract* c, int markets) {
  Greeks european = blackScholes(c);
  if (c->years == 0 || (c->dividendCount == 0 && !mayExerciseEarly(c))) {
    return european;
  }
  int steps = stepsFor(c);
  bool extrapolates = steps > 0 && c->dividendCount == 0;
  // One pass for each market, then the coarse lattice: a single call keeps the kernel small.
  real prices[MARKETS + 1] = {0};
  Quote own = {0, 0, 0, false};
  for (int pass = 0; pass < markets + extrapolates && !own.exercised; pass++) {
    bool coarse = pass == markets;
    Contract moved = inMarket(*c, coarse ? 0 : pass);
    Quote quote = steps == 0 ? certainPath(&moved)
                             : trinomial(&moved, coarse ? steps / COARSE_DIVISOR : steps);
    prices[coarse ? MARKETS : pass] = quote.price;
    if (pass == 0) {
      own = quote;
    }
  }
  if (extrapolates && !own.exercised) {
    own.price = fmax(own.price + EXTRAPOLATION * (own.price - prices[MARKETS]), european.price);
  }
  own.price = fmax(own.price, priceFloor(c));
  return greeksOf(c, own, prices);
}

kernel void price(JOB_PARAMETERS) {
  Job job = JOB_ARGUMENTS;
  Item item = itemAt(&job, (int)get_global_id(0));
  Greeks greeks = noResult();
  if (item.valid) {
    Contract c = contractOf(&job, item);
    greeks = evaluate(&c, markets);
  }
  if (item.exists) {
    storeResult(&job, item, greeks);
  }
}
