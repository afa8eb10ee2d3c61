// The kernel of the lane lattice. Lane.java and Readout.java explain. A work-item takes one option.

#define MOST_NODES (4 * MOST_CELLS)

// The factors a and b at a time.
typedef struct {
  real strike;
  real share;
} Discounts;

INLINE Discounts discountsAt(Piece piece, real time) {
  Discounts at = {1 + growthOf(-rateIntegral(piece, time)), 1 + growthOf(-yieldIntegral(piece, time))};
  return at;
}

INLINE void smoothStrike(Grid* g, real heldStrike, bool sharp, real firstGain) {
  real lobe = heldStrike * g->spacing * (sharp ? LOBE : 1) * (1.0 / 240);
  g->nodes[g->anchor - 1] -= (float)(lobe * (1 - g->spacing / 2));
  g->nodes[g->anchor] = (float)(heldStrike * g->spacing * (1.0 / 12) + 2 * lobe + (sharp ? firstGain : 0));
  g->nodes[g->anchor + 1] = (float)(-lobe * (1 + g->spacing / 2));
}

INLINE int levelsFor(real share) { return share < 0.25 ? 2 : share < 1 ? 1 : 0; }

// The steps from today at which the next zoom is due.
INLINE real zoomSteps(int zooms) { return zooms == 0 ? FIRST_ZOOM : zooms == 1 ? SECOND_ZOOM : 0; }

// Takes an option from expiry back to today.
INLINE void solve(Grid* g, const Contract* c, const Plan* plan, SpotRange reach) {
  real perStrike = 1 / c->strike;
  real stepYears = c->years / plan->steps;
  bool holdsStrike = plan->strikeNode >= 0;
  int unpaid = plan->dividends;
  real stock = c->spot * reach.least;
  for (int k = 0; k < unpaid; k++) {
    stock -= dividendAmount(c, k);
  }
  real lastSteps = hasKinks(c) && holdsStrike && unpaid > 0
                       ? (c->years - dividendYears(c, unpaid - 1)) / stepYears
                       : FINE_START;
  int fineLevels = levelsFor(lastSteps / FINE_START);
  int refinements = 0;
  Piece piece = forPut(c, pieceOf(c, c->pieceCount - 1));
  Discounts last = discountsAt(piece, c->years);
  real cap = last.strike;
  real heldStrike = c->call ? last.strike : last.strike * (1 + plan->atExpiry);
  real heldShare = c->call ? last.share * (1 + plan->atExpiry) : last.share;
  layOutGrid(g, plan->cells, holdsStrike ? plan->strikeNode : plan->cells / 2,
             c->volatility * sqrt(3 * stepYears) / (1 << fineLevels),
             heldStrike / heldShare * (holdsStrike ? 1 : exp(plan->logMiddle)));
  fillPayoff(g, heldStrike, heldShare, cap);
  if (holdsStrike) {
    smoothStrike(g, heldStrike, plan->early && plan->atExpiry == 0,
                 START * stepYears * last.strike * fmax(piece.rate - piece.yield, 0.0));
  }
  real time = c->years;
  real until = zoomSteps(0) * stepYears;
  for (int zooms = 0; zooms <= 2;) {
    bool atExDate = unpaid > 0 && dividendYears(c, unpaid - 1) >= until;
    real end = atExDate ? dividendYears(c, unpaid - 1) : until;
    roll(g, c, plan->early, time, end, last.share);
    time = end;
    if (!atExDate) {
      if (++zooms <= 2) {
        real low = fmax(stock, 1e-3 * c->spot * reach.least) * perStrike;
        real high = low + c->spot * (reach.most - reach.least) * perStrike;
        zoom(g, c->call ? 1 / high : low, high / low);
      }
      until = fmin(zoomSteps(zooms) * stepYears, time);
      continue;
    }
    real cash = 0;
    while (unpaid > 0 && dividendYears(c, unpaid - 1) == time) {
      cash += dividendAmount(c, --unpaid);
    }
    stock += cash;
    piece = forPut(c, pieceUntil(c, time));
    Discounts now = discountsAt(piece, time);
    cap = c->american ? fmax(cap, now.strike) : cap;
    real paid = cash * perStrike * (c->call ? now.share / now.strike : now.strike / now.share);
    drop(g, c->call ? paid * anchorSpot(g) : paid / anchorSpot(g), c->call, (float)cap);
    heldShare += paid * heldStrike;
    if (hasKinks(c)) {
      if (zooms == 0 && holdsStrike) {
        slideTo(g, now.strike / now.share);
      }
      real next = unpaid > 0 ? dividendYears(c, unpaid - 1) : 0;
      real stepsToNext = unpaid > 0 && fineLevels == 0 ? (time - next) / stepYears : STEPS_AFTER_KINK;
      int wanted = max(levelsFor(stepsToNext / (ROUNDING_SLACK * STEPS_AFTER_KINK)) - zooms, 0);
      for (; refinements < wanted; refinements++) {
        refine(g);
      }
      exerciseNodes(g, now.strike, now.share, piece.rate < 0 || heldStrike > now.strike);
      for (; refinements > wanted; refinements--) {
        if (time <= zoomSteps(zooms) * stepYears) {
          until = zoomSteps(++zooms) * stepYears;
        } else {
          coarsen(g);
        }
      }
      for (; fineLevels > 0; fineLevels--) {
        widen(g, heldStrike, heldShare, now.strike, now.share);
      }
      real smoothing = STEPS_AFTER_KINK * g->spacing * g->spacing / (3 * c->volatility * c->volatility);
      until = fmax(fmin(until, refinements > 0 ? next : time - smoothing), 0.0);
    }
  }
}

// What is read once from a grid that has reached today.
typedef struct {
  Piece today;
  real logLowest;
  int firstHeld;
  real roots[4];
} Readout;

INLINE Readout readoutOf(const Grid* g, const Contract* c, bool early) {
  Readout r = {forPut(c, pieceOf(c, 0)), log(g->lowest), 0, {0, 0, 0, 0}};
  real x = g->lowest;
  // A float's own rounding of the payoff counts too.
  real rounding = SINGLE ? ROUNDING : 0;
  while (early && r.firstHeld <= g->top && r.today.rate > r.today.yield * x &&
         g->nodes[r.firstHeld] - (1 - x) < EXERCISE_ROUNDING * (1 - x) + rounding * x) {
    x = nextSpot(g, x, ++r.firstHeld);
  }
#pragma unroll
  for (int i = 0; i < 4; i++) {
    if (r.firstHeld > 0 && r.firstHeld + i <= g->top) {
      r.roots[i] = sqrt(atLeast(g->nodes[r.firstHeld + i] - (1 - x), 0));
      x = nextSpot(g, x, r.firstHeld + i + 1);
    }
  }
  return r;
}

INLINE Quote quoteFrom(const Grid* g, const Readout* r, const Contract* c) {
  UnitPut put = {asPut(c).logSpot, r->today.rate, r->today.yield};
  real perSpacing = 1 / g->spacing;
  real position = (put.logSpot - r->logLowest) * perSpacing;
  if (position > g->top) {
    Quote nothing = {0, 0, 0, false};
    return nothing;
  }
  if (!(position >= 0)) {
    return certainPath(c);
  }
  int below = (int)position;
  Quote quote = exerciseNow(c);
  if (r->firstHeld == 0 || below - 2 >= r->firstHeld) {
    int first = clamp(below - 2, 0, g->top - 5);
    real values[6];
    for (int i = 0; i < 6; i++) {
      values[i] = g->nodes[first + i];
    }
    Interpolation fit = interpolate(values, 6, position - first);
    quote = quoteOfUnitPut(c, fit.value, fit.slope * perSpacing, fit.curvature * perSpacing * perSpacing);
  } else if (below + 1 >= r->firstHeld && r->firstHeld + 4 <= g->top) {
    Interpolation root = interpolate(r->roots, 4, position - r->firstHeld);
    bool turned = position < r->firstHeld && root.slope <= 0;
    quote = turned ? quote : besideBoundary(c, put, root, g->spacing);
  }
  quote.price = atLeast(quote.price, priceFloor(c));
  return quote;
}

INLINE bool isSettled(Contract c) {
  real far = exp(SETTLED_DEVIATIONS * deviationOf(&c));
  real spot = c.spot;
  c.spot = spot * far;
  real delta = certainPath(&c).delta;
  c.spot = spot / far;
  return certainPath(&c).delta == delta;
}

kernel void price(JOB_PARAMETERS) {
  Job job = JOB_ARGUMENTS;
  Task task = itemAt(&job, (int)get_global_id(0));
  if (!task.exists) {
    return;
  }
  Contract own = ALL_SPOTS ? atOwnSpot(&job, task) : contractOf(&job, task);
  SpotRange reach = {1, 1};
  reach = ALL_SPOTS ? reachOfTask(&job, task) : reach;
  Plan plan = planOf(&own, reach);
  // The router's compiler may have rounded an option on the lattice's edge the other way.
  if (!plan.taken) {
    decline(&job, task);
    return;
  }
  float4 blocks[2][MOST_NODES / BLOCK + 3];
  Grid g = {(float*)(blocks[0] + 1), (float*)(blocks[1] + 1)};
  bool settled = !ALL_SPOTS && plan.cells > 0 && plan.strikeNode < 0 && isSettled(own);
  real prices[MARKETS] = {0};
  Quote quote = {0, 0, 0, false};
#pragma unroll 1
  for (int market = 0; market < (ALL_SPOTS ? 1 : MARKETS) && plan.cells > 0 && !quote.exercised; market++) {
    if (!needsMarket(&job, market)) {
      continue;
    }
    Contract c = inMarket(own, market);
    if (settled) {
      Quote certain = certainPath(&c);
      prices[market] = certain.price;
      quote = market == 0 ? certain : quote;
      continue;
    }
    solve(&g, &c, &plan, reach);
    Readout readout = readoutOf(&g, &c, plan.early);
#if ALL_SPOTS
    for (int last = task.shift + groupSize; task.shift < last; task.shift++) {
      c.spot = own.spot * spotFactor(&job, task);
      storePrice(&job, task, quoteFrom(&g, &readout, &c).price);
    }
#else
    Quote found = quoteFrom(&g, &readout, &c);
    prices[market] = found.price;
    quote = market == 0 ? found : quote;
#endif
  }
  // A worthless option has had no solve.
  for (int i = 0; i < (!ALL_SPOTS ? 1 : plan.cells == 0 ? groupSize : 0); i++, task.shift++) {
    storeResult(&job, task, greeksOf(&own, quote, prices));
  }
}
