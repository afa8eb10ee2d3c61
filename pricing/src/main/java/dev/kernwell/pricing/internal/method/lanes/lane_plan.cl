// Which options the lane lattice takes, and on what grid. LaneOption.java and LanePlan.java explain.

typedef struct {
  bool taken;
  bool early;
  real steps;
  int cells;
  int strikeNode;
  real logMiddle;
  int dividends;  // before expiry
  real atExpiry;  // the dividends on the day of expiry, in strikes
} Plan;

INLINE bool hasKinks(const Contract* c) { return c->call && c->american; }

// What the curves say of early exercise.
typedef struct {
  bool usable;
  bool early;
  real incentive;
  real highestBend;
} Incentives;

INLINE Incentives readCurves(const Contract* c, real deviation) {
  Incentives found = {true, false, 0, -INFINITY};
  for (int i = 0; i < c->pieceCount; i++) {
    Piece piece = forPut(c, pieceOf(c, i));
    real end = i + 1 < c->pieceCount ? pieceStart(c, i + 1) : c->years;
    bool pays = c->american && piece.rate > fmin(piece.yield, 0.0);
    found.usable &= !(pays && piece.rate < 0) &&
                    fmax(fabs(rateIntegral(piece, end)), fabs(yieldIntegral(piece, end))) <= MOST_INTEGRAL;
    if (pays) {
      real gain = piece.rate - fmin(piece.yield, piece.rate) / (1 + deviation);
      found.incentive += gain * gain * (end - piece.start);
      found.early = true;
    }
    if (pays && piece.yield > piece.rate) {
      found.highestBend = fmax(found.highestBend, log(piece.rate / piece.yield) / deviation);
    }
    if (piece.rate < 0 && hasKinks(c) && c->dividendCount > 0 && dividendYears(c, 0) < c->years) {
      found.highestBend = fmax(found.highestBend, 0.0);
    }
  }
  found.incentive = sqrt(found.incentive / c->years);
  return found;
}

INLINE real loadOf(real spot, real deviation, real paid) {
  real root = sqrt(spot);
  return paid * exp(LOAD_DEVIATIONS * deviation) / (root * sqrt(root));
}

INLINE bool isWipedOut(const Contract* c, real spot, real load, real paid, real largest) {
  return largest > MOST_DIVIDEND_SHARE * spot || paid > spot / 2 ||
         load > (c->call ? MOST_CALL_LOAD : MOST_PUT_LOAD);
}

INLINE real slipAfterZoom(const Plan* plan, const Contract* c, real lowSpot, real highSpot, real deviation) {
  real cash = 0;
  for (int k = 0; k < plan->dividends; k++) {
    real stepsAway = dividendYears(c, k) * plan->steps / c->years;
    int fineness = stepsAway < SECOND_ZOOM || hasKinks(c) ? 4 : 2;
    cash += stepsAway < FIRST_ZOOM ? fineness * dividendAmount(c, k) : 0;
  }
  real halfSpan = fmin(log(highSpot / lowSpot) / deviation, MOST_DEPTH + REACH) / 2;
  return cash / (c->strike * fmax(lowSpot, 1.0)) * (halfSpan + SPOT_MARGIN);
}

INLINE bool slips(const Plan* plan, const Contract* c, real lowSpot, real highSpot, real deviation,
                  real largest) {
  real slip = c->call ? 0 : fmax(largest * (1 - 1 / highSpot) / deviation, 0.0);
  if (lowSpot != highSpot) {
    slip = fmax(slip, slipAfterZoom(plan, c, lowSpot, highSpot, deviation));
  }
  return slip * slip * plan->steps > 3 * MOST_SLIP * MOST_SLIP;
}

INLINE bool fitGaps(Plan* plan, const Contract* c, real drop) {
  real shortestGap = INFINITY;
  real lastGap = INFINITY;
  for (int k = 1; k < plan->dividends; k++) {
    real gap = dividendYears(c, k) - dividendYears(c, k - 1);
    lastGap = gap > 0 ? gap : lastGap;
    shortestGap = fmin(shortestGap, lastGap);
  }
  real needed = STEPS_AFTER_KINK * c->years;
  if (plan->steps * shortestGap >= needed) {
    return true;
  }
  real move = drop * sqrt(c->years / shortestGap);
  plan->steps = fmax(plan->steps, needed / shortestGap / (move <= MOST_FINE_DROP ? MOST_REFINEMENT : 1));
  real lastYears = c->years - dividendYears(c, plan->dividends - 1);
  plan->steps = fmax(plan->steps, fmin(needed / lastGap, FINE_START / ROUNDING_SLACK * c->years / lastYears));
  return move <= 2 * MOST_FINE_DROP;
}

// The spots are in strikes.
INLINE void placeGrid(Plan* plan, const Contract* c, Incentives curves, real lowSpot, real highSpot,
                      real deviation, real paid, real ruin) {
  bool oneSpot = lowSpot == highSpot;
  real perLog = (c->call ? -1 : 1) / deviation;
  real drift = perLog * (c->rate - c->yield) * c->years;
  real deepest = c->call ? highSpot : lowSpot;
  real lowest = perLog * log(deepest - paid) + drift;
  real highest = oneSpot ? lowest : fmin(perLog * log((c->call ? lowSpot : highSpot) - paid) + drift, REACH);
  real sooner = hasKinks(c) && paid > 0 ? perLog * log(deepest) + drift : lowest;
  real nearest = fmin(sooner, c->american ? sooner - drift : sooner);
  if (nearest > WORTHLESS_DEVIATIONS) {
    plan->taken = true;
    return;
  }
  bool deep = oneSpot && fmax(lowest, lowest - drift) < -DEEP_DEVIATIONS;
  plan->logMiddle = lowest * deviation;
  real wing = oneSpot ? fmin(highest, FARTHEST_WING) : 0;
  plan->steps = fmax(plan->steps, WING_STEPS * wing * wing * wing);
  sooner = oneSpot ? sooner : fmax(sooner, -MOST_DEPTH);
  real top = fmax(fmax((highest + DETOUR) / 2, LEAST_REACH), highest + SPOT_MARGIN);
  real bottom = fmin(fmin((nearest - DETOUR) / 2, -LEAST_REACH), sooner - SPOT_MARGIN);
  bool bends = curves.highestBend > sooner - REACH - SPOT_MARGIN || (!oneSpot && c->american);
  bottom = bends ? fmin(bottom, sooner - BEND_MARGIN) : bottom;
  bottom = fmin(bottom, ruin + drift - RUIN_MARGIN);
  top += c->american ? fmax(drift, 0.0) : 0;
  bottom += c->american ? fmin(drift, 0.0) : 0;
  real width = deep ? 2 * (REACH + fabs(drift)) : top - bottom;
  real needed = ceil(width * sqrt(plan->steps / 3) / BLOCK) * BLOCK;
  plan->taken = needed <= MOST_CELLS;
  plan->cells = plan->taken ? (int)needed : 0;
  plan->strikeNode = deep || !plan->taken ? -1 : (int)(-bottom / width * needed + 0.5);
}

SET_UP Plan planOf(const Contract* c, SpotRange reach) {
  Plan plan = {false};
  real deviation = deviationOf(c);
  real perStrike = 1 / c->strike;
  real spot = c->spot * reach.least * perStrike;
  real x = c->call ? 1 / spot : spot;
  bool drowned = x * deviation < LEAST_MOVE_IN_X ||
                 (c->american && !c->call && c->rate != 0 && fabs(c->rate) < LEAST_PUT_RATE);
  if (!(deviation >= LEAST_LANE_DEVIATION && deviation <= MOST_LANE_DEVIATION) ||
      (reach.least == reach.most && drowned)) {
    return plan;
  }
  Incentives curves = readCurves(c, deviation);
  plan.early = curves.early;
  plan.dividends = c->dividendCount;
  while (plan.dividends > 0 && dividendYears(c, plan.dividends - 1) >= c->years) {
    plan.atExpiry += dividendAmount(c, --plan.dividends) * perStrike;
  }
  plan.atExpiry = hasKinks(c) ? 0 : plan.atExpiry;
  real paid = plan.atExpiry;
  real largest = paid;
  real ofDate = 0;
  for (int k = 0; k < plan.dividends; k++) {
    real cash = dividendAmount(c, k) * perStrike;
    ofDate = cash + (k > 0 && dividendYears(c, k) == dividendYears(c, k - 1) ? ofDate : 0);
    largest = fmax(largest, ofDate);
    paid += cash;
  }
  real load = paid > 0 ? loadOf(spot, deviation, paid) : 0;
  if (!curves.usable || isWipedOut(c, spot, load, paid, largest)) {
    return plan;
  }
  plan.steps = LEAST_STEPS + STEPS_A_DEVIATION * deviation + STEPS_A_DIVIDEND * plan.dividends +
               STEPS_AN_INCENTIVE * c->years * curves.incentive;
  real highSpot = c->spot * reach.most * perStrike;
  if (!slips(&plan, c, spot, highSpot, deviation, largest) &&
      (!hasKinks(c) || fitGaps(&plan, c, largest / fmin(spot, 1.0)))) {
    real ruin = !c->call && load > RUIN_LOAD ? log(largest) / deviation : INFINITY;
    placeGrid(&plan, c, curves, spot, highSpot, deviation, paid, ruin);
  }
  return plan;
}

INLINE int laneKey(const Job* job, Task task, const Contract* c) {
  if (c->dividendCount == 0 && !isOnCurve(c)) {
    return REFUSED;
  }
  Plan plan = planOf(c, reachOfTask(job, task));
  int kind = (plan.early ? 2 : 0) + (hasKinks(c) && plan.dividends > 0 ? 1 : 0);
  real lastShare = plan.dividends == 0 ? 0 : 1 - dividendYears(c, plan.dividends - 1) / c->years;
  int turns = (kind * 8 + min(plan.dividends, 7)) * 4 + bucket(4 * lastShare * max(plan.dividends, 1), 4);
  return plan.taken ? turns * 16 + bucket(plan.cells / BLOCK - 5, 16) : REFUSED;
}
