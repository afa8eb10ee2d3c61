package dev.kernwell.pricing.lattice;

import java.util.Map;
import java.util.TreeMap;

/**
 * The constants that trade accuracy for time. Kernels receive them as defines of the same names, so
 * every engine builds the same lattice. Odd-looking digits keep round inputs off the edge of a
 * rounding, where two engines might fall on different sides.
 */
public final class Accuracy {
  /** Standard deviations that {@code auto} keeps; 4.5 changes no measured error. */
  static final double KEPT_DEVIATIONS = 3.6123;

  /** The most nodes in a level; {@link #MAX_STEPS} needs 280, and short periods use the rest. */
  static final int MAX_NODES = 512;

  /** Nodes beyond the reachable range, which interpolation needs. */
  static final int PADDING = 4;

  /** Keeps grid positions inside an int, however short a period. */
  static final double MIN_SPACING = 1e-6;

  /** Steps for any row. The terms below add steps for each cause of error. */
  static final double BASE_STEPS = 48.0123;

  /** The kinks that dividends leave are not extrapolated away, so they need a finer start. */
  static final double BASE_STEPS_WITH_DIVIDENDS = 80.0123;

  /** Theta's error beside the boundary grows with the yearly gain from exercising there. */
  static final double STEPS_PER_INCENTIVE = 1200;

  /** The price's error grows with that gain over the option's life. */
  static final double STEPS_PER_TOTAL_INCENTIVE = 800;

  /** A drift that outruns the volatility squeezes the time value into a thin layer. */
  static final double STEPS_PER_SQUEEZE = 300;

  /** Keeps the spacing under 0.55 in log spot. */
  static final double STEPS_PER_VARIANCE = 10;

  /** Enough for 30 years at a rate of 10% and a volatility of 10%. */
  static final int MAX_STEPS = 4096;

  /** The extrapolation's second lattice has this many times fewer steps, and costs an eighth. */
  static final int COARSE_DIVISOR = 4;

  /** Richardson's weight for an error that falls as steps^-1.32, the rate measured. */
  static final double EXTRAPOLATION = 0.19;

  /** Enough steps in a period to spread a kink over more than one node. */
  static final int MIN_PERIOD_STEPS = 4;

  /** A period that ends soon still lies this share of the row's steps from today. */
  static final double NEAR_SHARE = 0.3;

  /** A step is at most this share of the time that the latest kink has had to spread. */
  static final double KINK_STEP_SHARE = 0.6;

  /** The shortest step after a kink, as a share of the usual one. */
  static final double SHORTEST_STEP_SHARE = 1.0 / 64;

  /** Further than this many deviations of one step from the strike, a payoff is straight. */
  static final double CURVED_DEVIATIONS = 5.5123;

  /** Within this many nodes of the boundary, gamma leans on the value known there. */
  static final double BOUNDARY_NODES = 1.2;

  /** Below this deviation of the log spot, chance moves a price by under 4e-6 of the strike. */
  static final double NEGLIGIBLE_DEVIATION = 1.0123e-5;

  /** Bumps rise above single precision's rounding, yet seldom straddle the exercise boundary. */
  static final double RELATIVE_VOLATILITY_BUMP = 0.005;

  /** See {@link #RELATIVE_VOLATILITY_BUMP}. */
  static final double RATE_BUMP = 0.0005;

  /** Added before rounding to a whole number. */
  static final double TIE = 0.00123;

  /** A textbook tree drops nodes whose share of the price is provably under e^-28, or 7e-13. */
  static final double TAIL_EXPONENT = 28;

  /** The same in single precision: 1e-7. */
  static final double SINGLE_TAIL_EXPONENT = 16;

  /** Keeps that bound relative to the strike for values of up to 400 strikes. */
  static final double MAX_EXTRA_EXPONENT = 6;

  /** A less likely down move would overflow the scaled values of a sweep. */
  static final double MIN_SWEPT_PROBABILITY = 1.0 / 64;

  /** Trees share a window if their expected last node is within this × √steps of the middle. */
  static final double MAX_ORDINARY_LEAN = 4;

  private Accuracy() {}

  /** Returns a bound on the nodes in a level of one textbook tree, or of ordinary ones together. */
  public static int treeWidth(int steps, boolean together) {
    double alone = Math.sqrt(2 * (TAIL_EXPONENT + MAX_EXTRA_EXPONENT) * steps);
    return (int) (alone + (together ? 2 * MAX_ORDINARY_LEAN * Math.sqrt(steps) : 0)) + 4;
  }

  /** Returns the constants by name, for a kernel's defines. */
  public static Map<String, Number> byName(boolean single) {
    Map<String, Number> all = new TreeMap<>();
    all.put("KEPT_DEVIATIONS", KEPT_DEVIATIONS);
    all.put("MAX_NODES", MAX_NODES);
    all.put("PADDING", PADDING);
    all.put("MIN_SPACING", MIN_SPACING);
    all.put("BASE_STEPS", BASE_STEPS);
    all.put("BASE_STEPS_WITH_DIVIDENDS", BASE_STEPS_WITH_DIVIDENDS);
    all.put("STEPS_PER_INCENTIVE", STEPS_PER_INCENTIVE);
    all.put("STEPS_PER_TOTAL_INCENTIVE", STEPS_PER_TOTAL_INCENTIVE);
    all.put("STEPS_PER_SQUEEZE", STEPS_PER_SQUEEZE);
    all.put("STEPS_PER_VARIANCE", STEPS_PER_VARIANCE);
    all.put("MAX_STEPS", MAX_STEPS);
    all.put("COARSE_DIVISOR", COARSE_DIVISOR);
    all.put("EXTRAPOLATION", EXTRAPOLATION);
    all.put("MIN_PERIOD_STEPS", MIN_PERIOD_STEPS);
    all.put("NEAR_SHARE", NEAR_SHARE);
    all.put("KINK_STEP_SHARE", KINK_STEP_SHARE);
    all.put("SHORTEST_STEP_SHARE", SHORTEST_STEP_SHARE);
    all.put("CURVED_DEVIATIONS", CURVED_DEVIATIONS);
    all.put("BOUNDARY_NODES", BOUNDARY_NODES);
    all.put("NEGLIGIBLE_DEVIATION", NEGLIGIBLE_DEVIATION);
    all.put("RELATIVE_VOLATILITY_BUMP", RELATIVE_VOLATILITY_BUMP);
    all.put("RATE_BUMP", RATE_BUMP);
    all.put("TIE", TIE);
    all.put("TAIL_EXPONENT", single ? SINGLE_TAIL_EXPONENT : TAIL_EXPONENT);
    all.put("MAX_EXTRA_EXPONENT", MAX_EXTRA_EXPONENT);
    all.put("MAX_ORDINARY_LEAN", MAX_ORDINARY_LEAN);
    all.put("MIN_SWEPT_PROBABILITY", MIN_SWEPT_PROBABILITY);
    return all;
  }
}
