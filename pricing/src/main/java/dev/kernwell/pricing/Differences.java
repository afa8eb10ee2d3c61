package dev.kernwell.pricing;

import dev.kernwell.pricing.internal.data.Column;
import dev.kernwell.pricing.internal.data.Contract;
import dev.kernwell.pricing.internal.data.Output;
import dev.kernwell.pricing.internal.data.Rows;
import dev.kernwell.pricing.internal.data.Values;
import dev.kernwell.pricing.internal.method.Router;
import dev.kernwell.pricing.internal.method.boundary.ScaledPut;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Finds each {@link Sensitivity} as the central difference of an output that the methods give. */
final class Differences {
  // Steps, as shares of an input's own scale. A closed form is smooth to its last digits, the table
  // to seven, a lattice to six, and a tree or single precision to fewer.
  private static final double CLOSED_FORM_STEP = 1e-4;
  private static final double TABLE_STEP = 0.01;
  private static final double LATTICE_STEP = 0.02;
  private static final double ROUGH_STEP = 0.05;

  private final Rows rows;
  private final BiFunction<Rows, Output, double[]> pricer;
  private final double[] prices;
  private final boolean smooth;

  /**
   * Takes some rows with their prices, and what gives an output of any rows, with NaN for those
   * past the limits.
   */
  Differences(
      Router router, Rows rows, double[] prices, BiFunction<Rows, Output, double[]> pricer) {
    this.rows = rows;
    this.prices = prices;
    this.pricer = pricer;
    smooth = router.takesAnyVolatility() && !router.single();
  }

  double[] of(Sensitivity sensitivity) {
    return switch (sensitivity) {
      case VANNA -> slope(Output.DELTA, Column.VOLATILITY, this::volatilityStep);
      case VOLGA -> slope(Output.VEGA, Column.VOLATILITY, this::volatilityStep);
      // Theta's slope in the spot is delta's in time, and needs no step across an ex-date.
      case CHARM -> slope(Output.THETA, Column.SPOT, this::spotStep);
      case YIELD_RHO -> yieldRhos();
    };
  }

  private double[] yieldRhos() {
    double[] rhos = slope(Output.PRICE, Column.YIELD, this::yieldStep);
    Arrays.setAll(
        rhos,
        row -> rows.get(Column.FUTURE).get(row) == 0 || Double.isNaN(prices[row]) ? rhos[row] : 0);
    return rhos;
  }

  private double share(Contract contract) {
    if (!smooth) {
      return ROUGH_STEP;
    }
    if (contract.hasClosedForm()) {
      return CLOSED_FORM_STEP;
    }
    return ScaledPut.describes(contract) ? TABLE_STEP : LATTICE_STEP;
  }

  private double volatilityStep(Contract contract) {
    return Math.min(share(contract), LATTICE_STEP) * contract.volatility();
  }

  /**
   * A call's exercise before its next ex-date bends its value on the scale of the time until then.
   */
  private double spotStep(Contract contract) {
    boolean kinked = contract.call() && contract.american() && contract.dividends().count() > 0;
    double deviation =
        contract.volatility()
            * Math.sqrt(kinked ? contract.dividends().years(0) : contract.years());
    return share(contract) * Math.clamp(deviation, 1e-3, 1) * contract.spot();
  }

  /** Whether a dividend is worth exercising for may turn on a tenth of a point of yield. */
  private double yieldStep(Contract contract) {
    double share = smooth ? Math.min(share(contract), TABLE_STEP) : ROUGH_STEP;
    return contract.years() == 0
        ? 0
        : share * Math.clamp(0.2 * contract.deviation() / contract.years(), 1e-3, 0.1);
  }

  private double[] slope(Output output, Column input, ToDoubleFunction<Contract> stepOf) {
    double[] steps = new double[rows.size()];
    for (int row = 0; row < steps.length; row++) {
      Contract contract = Contract.of(rows, row);
      // An option that is exercised now moves with the spot alone.
      boolean exercised =
          contract.american() && prices[row] > 0 && prices[row] <= contract.exerciseValue();
      steps[row] = Double.isNaN(prices[row]) || exercised ? 0 : stepOf.applyAsDouble(contract);
    }
    double[] up = moved(output, input, steps, 1);
    double[] down = moved(output, input, steps, -1);
    // At the edge of the limits, only one side has a value.
    boolean atEdge =
        IntStream.range(0, steps.length)
            .anyMatch(row -> steps[row] > 0 && Double.isNaN(up[row] - down[row]));
    double[] middle = atEdge ? pricer.apply(rows, output) : up;
    double[] slopes = new double[steps.length];
    for (int row = 0; row < steps.length; row++) {
      double rise =
          Double.isNaN(up[row])
              ? middle[row] - down[row]
              : Double.isNaN(down[row]) ? up[row] - middle[row] : (up[row] - down[row]) / 2;
      slopes[row] =
          Double.isNaN(prices[row]) ? Double.NaN : steps[row] == 0 ? 0 : rise / steps[row];
    }
    return slopes;
  }

  private double[] moved(Output output, Column input, double[] steps, int direction) {
    double[] values = rows.get(input).copy(0, rows.size());
    Arrays.setAll(values, row -> values[row] + direction * steps[row]);
    return pricer.apply(rows.with(input, new Values.Numbers(values)), output);
  }
}
