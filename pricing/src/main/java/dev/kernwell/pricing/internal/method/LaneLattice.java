package dev.kernwell.pricing.internal.method;

import dev.kernwell.pricing.internal.data.Contract;
import dev.kernwell.pricing.internal.data.Contracts;
import dev.kernwell.pricing.internal.math.Simd;
import dev.kernwell.pricing.internal.method.analytic.BesideBoundary;
import dev.kernwell.pricing.internal.method.code.Calculator;
import dev.kernwell.pricing.internal.method.code.JobKind;
import dev.kernwell.pricing.internal.method.code.KernelRecipe;
import dev.kernwell.pricing.internal.method.code.KernelText;
import dev.kernwell.pricing.internal.method.code.Processor;
import dev.kernwell.pricing.internal.method.lanes.LaneCalculator;
import dev.kernwell.pricing.internal.method.lanes.LaneConstants;

/** The quick lattice of fixed shape, for ordinary rows with cash dividends or curves. */
record LaneLattice() implements Algorithm {
  /** Rows are sorted by kind, number of dividends, time of the last one, and width. */
  private static final int KEYS = 4 * 8 * 4 * 16;

  /** Every sixteenth key has the widest grids, which may cost this many usual ones. */
  private static final int WIDEST_COST = 32;

  private static final KernelText ROUTE =
      KernelText.of("method/lanes/lane_plan").withConstants(LaneConstants.class);
  private static final KernelText KERNEL =
      ROUTE
          .withConstants(BesideBoundary.class)
          .then(
              KernelText.of(
                  "math/interpolation",
                  "method/analytic/certain_path",
                  "method/analytic/beside_boundary",
                  "method/lanes/lane_grid",
                  "method/lanes/lane_sweeps",
                  "method/lanes/lane_kernel"));

  @Override
  public int kinds() {
    return Contracts.CARRIED;
  }

  @Override
  public boolean accepts(Contract contract) {
    return LaneCalculator.takes(contract);
  }

  @Override
  public boolean mayDecline() {
    return true;
  }

  @Override
  public double coreSeconds() {
    return 2e-6;
  }

  @Override
  public double coreSeconds(int key) {
    return coreSeconds() * (key % 16 == 15 ? WIDEST_COST : 1);
  }

  @Override
  public Calculator calculator(Simd simd) {
    return new LaneCalculator(simd);
  }

  @Override
  public void warmUp() {
    LaneCalculator.WARM_UP.announce();
  }

  @Override
  public Route route() {
    return new Route(ROUTE, "laneKey(job,task,c)", KEYS);
  }

  @Override
  public KernelRecipe kernel(Processor processor, JobKind kind, int prices, boolean allSpots) {
    return new KernelRecipe(KERNEL.define("ALL_SPOTS", allSpots), 1, 1, /* sharesGroup= */ true, 0);
  }
}
