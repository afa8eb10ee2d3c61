package dev.kernwell.pricing.internal.method;

import dev.kernwell.pricing.internal.data.Contract;
import dev.kernwell.pricing.internal.data.Contracts;
import dev.kernwell.pricing.internal.math.QuickNormal;
import dev.kernwell.pricing.internal.math.Simd;
import dev.kernwell.pricing.internal.method.boundary.BoundaryKernels;
import dev.kernwell.pricing.internal.method.boundary.ScaledPut;
import dev.kernwell.pricing.internal.method.code.Calculator;
import dev.kernwell.pricing.internal.method.code.JobKind;
import dev.kernwell.pricing.internal.method.code.KernelRecipe;
import dev.kernwell.pricing.internal.method.code.KernelText;
import dev.kernwell.pricing.internal.method.code.Processor;
import dev.kernwell.pricing.internal.method.table.PremiumTable;
import dev.kernwell.pricing.internal.method.table.TableCalculator;
import dev.kernwell.pricing.internal.method.table.TableShape;

/**
 * The European price plus a tabulated premium, for American rows with flat rates and no dividends.
 */
record TableMethod() implements Algorithm {
  private static final KernelText ROUTE =
      BoundaryKernels.ROUTE
          .then(KernelText.of("math/quick", "method/table/table_route"))
          .withConstants(QuickNormal.class)
          .withConstants(TableShape.class);
  private static final KernelText KERNEL =
      ROUTE.then(
          KernelText.of(
              "math/normal",
              "method/analytic/black_scholes",
              "method/boundary/slopes",
              "method/table/table_kernel"));

  // Without the Greeks' code a GPU needs far fewer registers.
  private static final KernelRecipe PRICE_ALONE =
      new KernelRecipe(KERNEL.define("WITH_SLOPES", false), 1, 1, /* sharesGroup= */ true, 96);

  private static final KernelRecipe WITH_GREEKS =
      new KernelRecipe(KERNEL.define("WITH_SLOPES", true), 1, 1, /* sharesGroup= */ true, 0);

  @Override
  public int kinds() {
    return Contracts.FLAT_AMERICAN;
  }

  @Override
  public boolean accepts(Contract contract) {
    return ScaledPut.describes(contract) && TableShape.isWanted(ScaledPut.of(contract));
  }

  @Override
  public boolean mayDecline() {
    return true;
  }

  @Override
  public double coreSeconds() {
    return 8e-8;
  }

  @Override
  public Calculator calculator(Simd simd) {
    return new TableCalculator(simd);
  }

  @Override
  public void warmUp() {
    TableCalculator.WARM_UP.announce();
  }

  @Override
  public Route route() {
    return new Route(ROUTE, "tableKey(job,c)", PremiumTable.get().size(), /* sortsInTiles= */ true);
  }

  @Override
  public int[] settings() {
    return PremiumTable.get().words();
  }

  @Override
  public KernelRecipe kernel(Processor processor, JobKind kind, int prices, boolean allSpots) {
    return kind == JobKind.GREEKS ? WITH_GREEKS : PRICE_ALONE;
  }
}
