package dev.kernwell.pricing.internal.method.boundary;

import dev.kernwell.pricing.internal.math.Elementary;

/** One put's boundary, in plain Java. The vector code and the kernel follow this. */
final class ScalarBoundary implements Boundaries {
  private final Tier tier;
  private final double[] nodeRoots;
  private final PastingEquations equations;
  private final PremiumIntegral integral;
  private final double[] depths;
  private ScaledPut put = new ScaledPut(1, 0, 1);
  private boolean settled;
  private double spot;
  private boolean held;

  ScalarBoundary(Tier tier) {
    this.tier = tier;
    nodeRoots = Collocation.of(tier).nodeRoots();
    equations = new PastingEquations(tier);
    integral = new PremiumIntegral(tier);
    depths = new double[nodeRoots.length];
  }

  @Override
  public int lanes() {
    return 1;
  }

  @Override
  public void solve(ScaledPut[] puts) {
    put = puts[0];
    double logStart = Elementary.log(put.start());
    double deepest = Elementary.log(put.start() * (1 + 1 / put.perpetualPower()));
    for (int node = 0; node < depths.length; node++) {
      depths[node] = FirstGuess.depth(put, logStart, deepest, nodeRoots[node]);
    }
    step(1, deepest);
    double share = 1;
    for (int steps = 1; steps < Tier.MOST_NEWTON_STEPS && share > 0; steps++) {
      share *= tier.shareOfNextStep(put, step(share, deepest));
    }
    settled = share == 0;
  }

  /** Takes a share of Newton's step, and returns the whole step's size. */
  private double step(double share, double deepest) {
    equations.findStep(put, depths);
    double largest = 0;
    for (int node = 0; node < depths.length; node++) {
      double step = equations.solution(0, node);
      double depth = depths[node];
      largest = Math.max(largest, Math.abs(step) * nodeRoots[node]);
      double bounded = Math.min(Math.max(step, -depth / 2), depth);
      depths[node] = Math.min(depth + share * bounded, Tier.OVERSHOOT * deepest);
    }
    return largest / depths[depths.length - 1];
  }

  @Override
  public boolean isSettled(int lane) {
    return settled;
  }

  @Override
  public void premiums(double[] spots) {
    spot = spots[0];
    spots[0] = integral.value(put, depths, spot);
    held = spots[0] != EXERCISED;
  }

  @Override
  public void slopes(Slopes[] slopes) {
    if (held) {
      slopes[0] = integral.slopes(put, depths, spot);
    }
  }
}
