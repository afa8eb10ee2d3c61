package dev.kernwell.pricing.engine;

import dev.kernwell.pricing.lattice.Auto;
import dev.kernwell.pricing.lattice.Contract;
import dev.kernwell.pricing.lattice.Schedule;
import dev.kernwell.pricing.lattice.Scheme;

/**
 * Orders contracts so that neighbours do like work. The lanes of a vector, or of a GPU's warp, all
 * take as long as the slowest: unsorted, a mixed book under {@code auto} takes five times longer.
 */
public final class Likeness {
  private Likeness() {}

  /** Returns a small key: close for like work, higher for more, and 0 for almost none. */
  public static int key(Contract contract, Scheme scheme) {
    if (contract.hasClosedForm() && !scheme.rollsBackEuropeans()) {
      return 0;
    }
    return 1 + (scheme.isTree() ? treeKey(contract) : autoKey(contract));
  }

  /** A tree's window depends on where the strike and the exercise boundary lie, in deviations. */
  private static int treeKey(Contract c) {
    double perDeviation = (c.call() ? -1 : 1) / (c.deviation() + Double.MIN_NORMAL);
    int strike = bucket(32 + 4 * perDeviation * logRatio(c.strike(), c.spot()), 64);
    // A put's exercise begins at rate / yield times the strike; a lower start skips fewer nodes.
    boolean skips = c.american() && c.rate() >= 0 && c.yield() >= 0;
    int depth = skips ? bucket(perDeviation * logRatio(c.yield(), c.rate()), 7) : 7;
    return depth * 64 + strike;
  }

  /** Dividends split a lattice into periods, and a short last one adds several more. */
  private static int autoKey(Contract c) {
    int steps = Auto.steps(c);
    Schedule dividends = c.dividends();
    if (dividends.count() == 0) {
      return steps / 4;
    }
    double lastPeriod = 1 - dividends.years(dividends.count() - 1) / c.years();
    int periods =
        32 * Math.min(dividends.count(), 15) + bucket(32 - 32 * Math.sqrt(lastPeriod), 32);
    return periods * 32 + bucket(4 * Math.sqrt(steps / 16.0), 32);
  }

  /** Near enough to the log for sorting, at a fraction of its cost. */
  private static double logRatio(double a, double b) {
    return 2 * (a - b) / (a + b);
  }

  private static int bucket(double value, int buckets) {
    return Math.clamp((int) value, 0, buckets - 1);
  }

  /** Returns the indices of the first {@code count} keys, from the highest key down. */
  public static int[] order(int[] keys, int count) {
    int highest = 0;
    for (int i = 0; i < count; i++) {
      highest = Math.max(highest, keys[i]);
    }
    int[] starts = new int[highest + 2];
    for (int i = 0; i < count; i++) {
      starts[highest - keys[i] + 1]++;
    }
    for (int key = 1; key < starts.length; key++) {
      starts[key] += starts[key - 1];
    }
    int[] order = new int[count];
    for (int i = 0; i < count; i++) {
      order[starts[highest - keys[i]]++] = i;
    }
    return order;
  }
}
