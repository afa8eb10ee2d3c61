package dev.kernwell.pricing.internal.method;

import dev.kernwell.pricing.internal.data.Contracts;
import dev.kernwell.pricing.internal.math.ColumnFunctions;
import dev.kernwell.pricing.internal.math.Simd;
import dev.kernwell.pricing.internal.method.analytic.BlackScholesCalculator;
import dev.kernwell.pricing.internal.method.code.Calculator;
import dev.kernwell.pricing.internal.method.code.JobKind;
import dev.kernwell.pricing.internal.method.code.KernelRecipe;
import dev.kernwell.pricing.internal.method.code.KernelText;
import dev.kernwell.pricing.internal.method.code.Processor;

/** The Black-Scholes formula, for contracts with no cash dividends and no early exercise. */
record ClosedForm() implements Algorithm {
  @Override
  public int kinds() {
    return Contracts.CLOSED_FORM;
  }

  @Override
  public double coreSeconds() {
    return 3e-8;
  }

  @Override
  public Calculator calculator(Simd simd) {
    return new BlackScholesCalculator(simd);
  }

  @Override
  public void warmUp() {
    ColumnFunctions.WARM_UP.announce();
  }

  @Override
  public Route route() {
    return new Route(KernelText.of(), "hasClosedForm(c)?0:REFUSED", 1);
  }

  @Override
  public KernelRecipe kernel(Processor processor, JobKind kind, int prices, boolean allSpots) {
    return KernelRecipe.itemByItem(
        KernelText.of(
            "math/normal", "method/analytic/black_scholes", "method/analytic/closed_form_kernel"),
        0);
  }
}
