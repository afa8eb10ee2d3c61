package dev.kernwell.pricing.lattice;

/** One level, a node at a time. */
final class ScalarLevel implements Level {
  @Override
  public void hold(double[] later, double[] next, int from, int to, double weight) {
    for (int j = from; j <= to; j++) {
      next[j] = later[j] + weight * (later[j - 1] + later[j + 1] - 2 * later[j]);
    }
  }

  @Override
  public void holdOrExercise(
      double[] later, double[] next, int from, int to, double weight, double[] spots, Terms terms) {
    hold(later, next, from, to, weight);
    for (int j = from; j <= to; j++) {
      next[j] = better(next[j], spots[j], terms);
    }
  }

  /** Returns the value of a node that is worth {@code held} if not exercised. */
  private static double better(double held, double spot, Terms terms) {
    double dip = terms.dip;
    double curvature = terms.interest - terms.forgone * spot;
    double exercise = terms.strike - terms.share * spot;
    double excess = held - exercise;
    if (curvature <= 0 || excess >= curvature) {
      return held;
    }
    if (excess <= -dip * curvature) {
      return exercise;
    }
    double rest = 1 - dip;
    double root = Math.sqrt(curvature * (dip * curvature + rest * excess));
    return exercise + (dip * ((1 + dip) * curvature - 2 * root) + rest * excess) / (rest * rest);
  }
}
