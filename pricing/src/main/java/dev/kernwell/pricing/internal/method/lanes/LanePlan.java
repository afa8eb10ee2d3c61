package dev.kernwell.pricing.internal.method.lanes;

import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.BEND_MARGIN;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.BLOCK;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.DEEP_DEVIATIONS;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.DETOUR;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.FARTHEST_WING;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.FINE_START;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.FIRST_ZOOM;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.LEAST_LANE_DEVIATION;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.LEAST_MOVE_IN_X;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.LEAST_PUT_RATE;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.LEAST_REACH;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.LEAST_STEPS;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.LOAD_DEVIATIONS;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.MOST_CALL_LOAD;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.MOST_CELLS;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.MOST_DEPTH;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.MOST_DIVIDEND_SHARE;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.MOST_FINE_DROP;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.MOST_INTEGRAL;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.MOST_LANE_DEVIATION;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.MOST_PUT_LOAD;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.MOST_REFINEMENT;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.MOST_SLIP;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.REACH;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.ROUNDING_SLACK;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.RUIN_LOAD;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.RUIN_MARGIN;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.SECOND_ZOOM;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.SPOT_MARGIN;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.STEPS_AFTER_KINK;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.STEPS_AN_INCENTIVE;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.STEPS_A_DEVIATION;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.STEPS_A_DIVIDEND;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.WING_STEPS;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.WORTHLESS_DEVIATIONS;

import dev.kernwell.pricing.internal.math.Elementary;

/** The size and place of one option's grid. Mutable, to be reused. */
final class LanePlan {
  /** Whether exercise may pay between ex-dates. */
  boolean early;

  /** The steps that would fill the option's life, which need not be a whole number. */
  double steps;

  /** The cells of the grid, or 0 if the option is worthless. */
  int cells;

  /** The node at the strike, or -1 if the grid lies too deep in the money to hold it. */
  int strikeNode;

  /** The log of the middle node over the strike, where the grid has no node at the strike. */
  double logMiddle;

  /** Whether the grid may be made finer between close ex-dates. */
  private boolean refines;

  /** The root of the mean square, over time, of what exercise gains in a year near its boundary. */
  private double incentive;

  /** The nearest place where exercise stops paying, in deviations from the strike. */
  private double highestBend;

  /**
   * Where a put's largest dividend would take all of the stock, if that is likely enough to count.
   */
  private double ruin;

  /** Returns whether the lattice takes an option, and if so plans its grid. */
  boolean make(LaneOption option) {
    double deviation = option.deviation();
    if (!(suitsFloats(option, deviation) && readCurves(option, deviation))) {
      return false;
    }
    double paid = option.atExpiry;
    double largest = paid;
    double ofDate = 0;
    for (int k = 0; k < option.dividends; k++) {
      ofDate = option.cash(k) + (k > 0 && option.date(k) == option.date(k - 1) ? ofDate : 0);
      largest = Math.max(largest, ofDate);
      paid += option.cash(k);
    }
    double load = paid > 0 ? load(option, deviation, paid) : 0;
    if (isWipedOut(option, load, paid, largest)) {
      return false;
    }
    ruin =
        !option.call && load > RUIN_LOAD
            ? Elementary.log(largest) / deviation
            : Double.POSITIVE_INFINITY;
    steps =
        LEAST_STEPS
            + STEPS_A_DEVIATION * deviation
            + STEPS_A_DIVIDEND * option.dividends
            + STEPS_AN_INCENTIVE * option.years * incentive;
    refines = false;
    return !slips(option, deviation, largest)
        && (!option.hasKinks() || fitGaps(option, largest / Math.min(option.lowSpot, 1)))
        && place(option, deviation, paid);
  }

  /**
   * Adds the steps that a call's close ex-dates need beyond what a finer grid gives them, and
   * returns whether its largest drop allows that. A fine start cannot be made finer again at its
   * end.
   */
  private boolean fitGaps(LaneOption option, double drop) {
    double shortestGap = Double.POSITIVE_INFINITY;
    double lastGap = shortestGap;
    for (int k = 1; k < option.dividends; k++) {
      double gap = option.date(k) - option.date(k - 1);
      lastGap = gap > 0 ? gap : lastGap;
      shortestGap = Math.min(shortestGap, lastGap);
    }
    double needed = STEPS_AFTER_KINK * option.years;
    if (steps * shortestGap >= needed) {
      return true;
    }
    double move = drop * Math.sqrt(option.years / shortestGap);
    refines = move <= MOST_FINE_DROP;
    steps = Math.max(steps, needed / shortestGap / (refines ? MOST_REFINEMENT : 1));
    double lastYears = option.years - option.date(option.dividends - 1);
    steps =
        Math.max(
            steps,
            Math.min(needed / lastGap, FINE_START / ROUNDING_SLACK * option.years / lastYears));
    return move <= 2 * MOST_FINE_DROP;
  }

  /** Floats would drown delta very deep in the money, and a put's rho near a rate of 0. */
  private static boolean suitsFloats(LaneOption option, double deviation) {
    double x = option.call ? 1 / option.lowSpot : option.lowSpot;
    boolean drowned =
        x * deviation < LEAST_MOVE_IN_X
            || (option.american
                && !option.call
                && option.rate != 0
                && Math.abs(option.rate) < LEAST_PUT_RATE);
    return deviation >= LEAST_LANE_DEVIATION
        && deviation <= MOST_LANE_DEVIATION
        && !(drowned && option.hasOneSpot());
  }

  private boolean readCurves(LaneOption option, double deviation) {
    early = false;
    highestBend = Double.NEGATIVE_INFINITY;

    double squares = 0;
    for (int piece = 0; piece < option.pieces; piece++) {
      double end = piece + 1 < option.pieces ? option.start(piece + 1) : option.years;
      double earned = option.earned(piece);
      double forgone = option.forgone(piece);
      boolean pays = option.american && earned > Math.min(forgone, 0);
      // Two negative rates may give two exercise boundaries, which the sweep does not expect.
      if ((pays && earned < 0)
          || !(Math.max(
                  Math.abs(option.earnedBy(piece, end)), Math.abs(option.forgoneBy(piece, end)))
              <= MOST_INTEGRAL)) {
        return false;
      }
      if (pays) {
        double gain = earned - Math.min(forgone, earned) / (1 + deviation);
        squares += gain * gain * (end - option.start(piece));
        early = true;
      }
      if (pays && forgone > earned) {
        highestBend = Math.max(highestBend, Elementary.log(earned / forgone) / deviation);
      }
      // A negative yield may outweigh a dividend, so a call may be held again at any depth.
      if (earned < 0 && option.hasKinks() && option.dividends > 0) {
        highestBend = Math.max(highestBend, 0);
      }
    }
    incentive = Math.sqrt(squares / option.years);
    return true;
  }

  private static double load(LaneOption option, double deviation, double paid) {
    double root = Math.sqrt(option.lowSpot);
    return paid * Elementary.exp(LOAD_DEVIATIONS * deviation) / (root * Math.sqrt(root));
  }

  private static boolean isWipedOut(LaneOption option, double load, double paid, double largest) {
    return largest > MOST_DIVIDEND_SHARE * option.lowSpot
        || paid > option.lowSpot / 2
        || load > (option.call ? MOST_CALL_LOAD : MOST_PUT_LOAD);
  }

  /**
   * Returns whether a drop would move nodes that matter too far. A dividend that is small for a
   * put's stock may be large for a far lower strike.
   */
  private boolean slips(LaneOption option, double deviation, double largest) {
    double slip = option.call ? 0 : Math.max(largest * (1 - 1 / option.highSpot) / deviation, 0);
    slip = option.hasOneSpot() ? slip : Math.max(slip, slipAfterZoom(option, deviation));
    return slip * slip * steps > 3 * MOST_SLIP * MOST_SLIP;
  }

  /**
   * After a zoom the nodes are close, and the one that moves exactly lies in the middle of the
   * spots. Returns how far the outer ones slip, in deviations times the gain in fineness.
   */
  private double slipAfterZoom(LaneOption option, double deviation) {
    double cash = 0;
    for (int k = 0; k < option.dividends; k++) {
      double stepsAway = option.date(k) * steps / option.years;
      int fineness = stepsAway < SECOND_ZOOM || option.hasKinks() ? 4 : 2;
      cash += stepsAway < FIRST_ZOOM ? fineness * option.cash(k) : 0;
    }
    double span = Elementary.log(option.highSpot / option.lowSpot) / deviation;
    double halfSpan = Math.min(span, MOST_DEPTH + REACH) / 2;
    return cash / Math.max(option.lowSpot, 1) * (halfSpan + SPOT_MARGIN);
  }

  /**
   * Lays the grid over the strike, the spots and any bend between them. Places are in deviations of
   * x.
   */
  private boolean place(LaneOption option, double deviation, double paid) {
    int last = option.pieces - 1;
    double drift =
        (option.earnedBy(last, option.years) - option.forgoneBy(last, option.years)) / deviation;
    double perLog = (option.call ? -1 : 1) / deviation;
    double deepest = option.call ? option.highSpot : option.lowSpot;
    double lowest = perLog * Elementary.log(deepest - paid) + drift;
    double highest =
        option.hasOneSpot()
            ? lowest
            : Math.min(
                perLog * Elementary.log((option.call ? option.lowSpot : option.highSpot) - paid)
                    + drift,
                REACH);
    // An American call may be exercised before its dividends.
    double sooner =
        option.hasKinks() && paid > 0 ? perLog * Elementary.log(deepest) + drift : lowest;
    double nearest = Math.min(sooner, option.american ? sooner - drift : sooner);
    if (nearest > WORTHLESS_DEVIATIONS) {
      cells = 0;
      return true;
    }
    if (!option.hasOneSpot()) {
      sooner = Math.max(sooner, -MOST_DEPTH);
    } else if (Math.max(lowest, lowest - drift) < -DEEP_DEVIATIONS) {
      logMiddle = lowest * deviation;
      return divide(Double.NaN, 2 * (REACH + Math.abs(drift)));
    } else {
      double wing = Math.min(highest, FARTHEST_WING);
      steps = Math.max(steps, WING_STEPS * wing * wing * wing);
    }
    return reach(option, highest, sooner, nearest, drift);
  }

  /**
   * Reaches past the highest place that matters, and past the lowest for a spot that pays its
   * dividends or does not.
   */
  private boolean reach(
      LaneOption option, double highest, double sooner, double nearest, double drift) {
    double top = Math.max(Math.max((highest + DETOUR) / 2, LEAST_REACH), highest + SPOT_MARGIN);
    double bottom = Math.min(Math.min((nearest - DETOUR) / 2, -LEAST_REACH), sooner - SPOT_MARGIN);
    // Deep in the money the best time to exercise may change with the spot, which bends the value
    // too.
    boolean bends =
        highestBend > sooner - REACH - SPOT_MARGIN || (!option.hasOneSpot() && option.american);
    bottom = bends ? Math.min(bottom, sooner - BEND_MARGIN) : bottom;
    bottom = Math.min(bottom, ruin + drift - RUIN_MARGIN);
    // The strike of today lies a drift away from the strike at expiry.
    top += option.american ? Math.max(drift, 0) : 0;
    bottom += option.american ? Math.min(drift, 0) : 0;
    return divide(-bottom, top - bottom);
  }

  /**
   * Counts the cells of a grid that is so many deviations wide, of which some lie under the strike.
   */
  private boolean divide(double under, double width) {
    double nodesADeviation = Math.sqrt(steps / 3);
    double needed = Math.ceil(width * nodesADeviation / BLOCK) * BLOCK;
    cells = (int) needed;
    strikeNode = Double.isNaN(under) ? -1 : (int) (under / width * needed + 0.5);
    return needed <= MOST_CELLS;
  }

  /**
   * Returns a key under 2^19 that is close for options whose lanes take the same turns: of one
   * kind, with as many dividends, at like times.
   */
  int key(LaneOption option) {
    int count = option.dividends;
    int kind = (early ? 2 : 0) + (option.hasKinks() && count > 0 ? 1 : 0);
    boolean soon = count > 0 && option.date(0) * steps < FIRST_ZOOM * option.years;
    int lastSteps =
        count == 0 ? 0 : (int) (steps * (1 - option.date(count - 1) / option.years) / 7);
    return (((kind * 16 + (refines ? 15 : Math.min(count, 14))) * 2 + (soon ? 1 : 0)) * 32
                + Math.min(lastSteps, 31))
            * 128
        + Math.min((int) (steps / 3), 127);
  }
}
