// The kernel of the textbook methods.

// Quotes the valid ones of LANES items in one market.
INLINE void quoteAll(const Job* job, const Item* items, int market, Scheme scheme, Row* row,
                     Quote* quotes) {
  int steps = scheme.steps;
  int extra = job->markets > 1 && market == 0;
  Tree trees[LANES];
  real values[LANES][3];
  bool priced[LANES];
  bool waiting[LANES];
  for (int lane = 0; lane < LANES; lane++) {
    priced[lane] = waiting[lane] = false;
    if (items[lane].valid) {
      Contract c = inMarket(contractOf(job, items[lane]), market);
      priced[lane] = c.years > 0;
      trees[lane] = treeOf(&c, scheme);
      waiting[lane] = priced[lane] && (scheme.rollsBackEuropeans || mayExerciseEarly(&c));
      for (int node = -extra; node <= extra && priced[lane] && !waiting[lane]; node++) {
        values[lane][node + 1] = treeSum(trees + lane, steps, node);
      }
    }
  }
  // Ordinary trees go together; any other goes alone, repeated in every lane.
  for (int lead = 0; lead < LANES; lead++) {
    if (!waiting[lead]) {
      continue;
    }
    Tree group[LANES];
    bool joins[LANES];
    for (int lane = 0; lane < LANES; lane++) {
      joins[lane] = lane == lead || (waiting[lane] && isOrdinary(trees + lead, steps) &&
                                     isOrdinary(trees + lane, steps));
      group[lane] = trees[joins[lane] ? lane : lead];
    }
    real today[3][LANES];
    rollBack(group, steps, extra, row, today);
    for (int lane = 0; lane < LANES; lane++) {
      for (int node = -extra; node <= extra && joins[lane]; node++) {
        values[lane][node + 1] = today[node + 1][lane];
      }
      waiting[lane] &= !joins[lane];
    }
  }
  for (int lane = 0; lane < LANES; lane++) {
    if (priced[lane]) {
      Contract c = inMarket(contractOf(job, items[lane]), market);
      quotes[lane] = quoteOfTree(&c, trees + lane, values[lane], extra);
    }
  }
}

kernel void price(JOB_PARAMETERS, int steps, int isLeisenReimer, int rollsBackEuropeans) {
#if TEAM > 1
  local reals nodes[2][ROW_NODES];
  local int firstHeld;
  Row row = {nodes[0], nodes[1], &firstHeld, 0, 0};
#else
  reals nodes[ROW_NODES];
  Row row = {nodes, nodes, 0, 0, 0};
#endif
  Job job = JOB_ARGUMENTS;
  Scheme scheme = {steps, isLeisenReimer != 0, rollsBackEuropeans != 0};
  Item items[LANES];
  for (int lane = 0; lane < LANES; lane++) {
    items[lane] = itemAt(&job, (int)get_global_id(0) / TEAM * LANES + lane);
  }
  // The contract's own market comes last, so that its quotes are the ones that remain.
  Quote quotes[LANES] = {{0}};
  real prices[LANES][MARKETS] = {{0}};
  for (int market = markets - 1; market >= 0; market--) {
    quoteAll(&job, items, market, scheme, &row, quotes);
    for (int lane = 0; lane < LANES; lane++) {
      prices[lane][market] = quotes[lane].price;
    }
  }
  for (int lane = 0; lane < LANES && MEMBER == 0; lane++) {
    Greeks greeks = noResult();
    if (items[lane].valid) {
      Contract c = contractOf(&job, items[lane]);
      greeks = c.years > 0 ? greeksOf(&c, quotes[lane], prices[lane]) : blackScholes(&c);
      greeks.price = fmax(greeks.price, priceFloor(&c));
    }
    if (items[lane].exists) {
      storeResult(&job, items[lane], greeks);
    }
  }
}
