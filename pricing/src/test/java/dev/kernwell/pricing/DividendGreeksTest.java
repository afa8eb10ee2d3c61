package dev.kernwell.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kernwell.pricing.FiniteDifferences.Solution;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Greeks with cash dividends, against differences of an independent solver's prices. */
@ParameterizedClass
@EnumSource(Pricers.class)
record DividendGreeksTest(Pricers engine) {
  private static final int FINENESS = 30;
  private static final List<Option> OPTIONS =
      RandomOptions.list(23, 60, RandomOptions::listedWithDividends).stream()
          .filter(o -> o.rate() > 0.002)
          .toList();

  private static final Map<Measure, double[]> SLOPES =
      Map.of(
          Greek.VEGA, slopes(2e-3, DividendGreeksTest::wilder, Solution::price),
          Greek.RHO,
              slopes(5e-4, (o, move) -> o.toBuilder().rate(o.rate() + move), Solution::price),
          Greek.THETA, slopes(5e-4, DividendGreeksTest::later, Solution::price),
          Sensitivity.VANNA, slopes(5e-3, DividendGreeksTest::wilder, Solution::delta),
          Sensitivity.CHARM, slopes(5e-4, DividendGreeksTest::later, Solution::delta),
          Sensitivity.YIELD_RHO,
              slopes(5e-4, (o, move) -> o.toBuilder().yield(o.yield() + move), Solution::price));

  /** The boundary of this put lies at a spot of about 81. */
  private static final List<Option> ACROSS_BOUNDARY =
      IntStream.range(0, 41)
          .mapToObj(
              i ->
                  Option.americanPut()
                      .spot(77 + 0.2 * i)
                      .strike(100)
                      .years(1)
                      .rate(0.06)
                      .volatility(0.2)
                      .dividend(0.9, 0.5)
                      .build())
          .toList();

  private static double[] slopes(
      double step,
      BiFunction<Option, Double, Option.Builder> moved,
      ToDoubleFunction<Solution> output) {
    ToDoubleFunction<Option.Builder> solved =
        option -> output.applyAsDouble(FiniteDifferences.solve(option.build(), FINENESS));
    return OPTIONS.stream()
        .mapToDouble(
            o ->
                solved.applyAsDouble(moved.apply(o, step))
                    - solved.applyAsDouble(moved.apply(o, -step)))
        .map(rise -> rise / (2 * step))
        .toArray();
  }

  private static Option.Builder wilder(Option o, double points) {
    return o.toBuilder().volatility(o.volatility() + points);
  }

  private static Option.Builder later(Option o, double years) {
    return o.toBuilder()
        .years(o.years() - years)
        .dividends(
            o.dividends().stream()
                .map(paid -> new Dividend(paid.years() - years, paid.amount()))
                .toList());
  }

  @ParameterizedTest
  @CsvSource({
    "vega, 6e-5, 3e-4",
    "rho, 4e-4, 1.5e-3",
    "theta, 5e-5, 3e-4",
    "vanna, 6e-6, 3e-5",
    "charm, 4e-5, 3e-4",
    "yield_rho, 1.5e-3, 1e-2"
  })
  void aMeasureIsTheSolversSlope(String label, double rms, double max) {
    Measure measure = Measure.named(label);
    Book book = Book.of(OPTIONS);
    double[] found = engine.auto().value(book, List.of(measure)).column(measure);

    Errors errors = Errors.perStrike(found, SLOPES.get(measure), book);

    assertThat(errors.rms()).isLessThan(rms);
    assertThat(errors.max()).isLessThan(max);
  }

  /** Where a put is about to be exercised, the pricing equation gives gamma = 2rK / (σS)². */
  @Test
  void gammaJumpsAtTheExerciseBoundary() {
    double[] gammas = engine.auto().valueWithGreeks(Book.of(ACROSS_BOUNDARY)).greeks(Greek.GAMMA);
    int held = (int) DoubleStream.of(gammas).takeWhile(gamma -> gamma == 0).count();

    assertThat(held).isBetween(5, 35);
    assertThat(timeValue(held - 2)).isCloseTo(0, within(2e-5));
    assertThat(timeValue(held + 1)).isGreaterThan(1e-4);
    double spot = ACROSS_BOUNDARY.get(held).spot();
    double unit = 1 / (spot * 0.2);
    assertThat(gammas[held]).isCloseTo(2 * 0.06 * 100 * unit * unit, within(2e-3 * unit));
    for (int row = held + 2; row < gammas.length; row += 2) {
      double expected = FiniteDifferences.solve(ACROSS_BOUNDARY.get(row), 150).gamma();
      assertThat(gammas[row]).as("row %d", row).isCloseTo(expected, within(5e-3 * unit));
    }
  }

  private static double timeValue(int row) {
    Option put = ACROSS_BOUNDARY.get(row);
    return FiniteDifferences.solve(put, 150).price() - Theory.exerciseFloor(put);
  }

  /** A put's price bends sharply at a rate of 0, so a wide bump of the rate would give -157.8. */
  @Test
  void aTinyDividendLeavesRhoAloneNearARateOfZero() {
    Option put =
        Option.americanPut().spot(60).strike(100).years(2).rate(3e-5).volatility(0.4).build();
    Book book = Book.of(put, put.toBuilder().dividend(1, 1e-6).build());

    assertThat(engine.auto().valueWithGreeks(book).greeks(Greek.RHO))
        .containsExactly(new double[] {-149.9, -149.9}, within(0.3));
  }

  /** The table prices the first put, and the lane lattice its twin. */
  @ParameterizedTest
  @ValueSource(doubles = {1e-4, 2e-4, 5e-4, 9e-4})
  void aTinyDividendLeavesRhoAloneAtALowRate(double rate) {
    for (double spot : new double[] {60, 80, 100, 120}) {
      Option put =
          Option.americanPut().spot(spot).strike(100).years(2).rate(rate).volatility(0.4).build();
      double[] rhos =
          engine
              .auto()
              .valueWithGreeks(Book.of(put, put.toBuilder().dividend(1, 1e-6).build()))
              .greeks(Greek.RHO);
      assertThat(rhos[1]).isCloseTo(rhos[0], within(0.3));
    }
  }

  /** At low volatilities this call's price hardly moves, which must not end the search. */
  /** The put is held past its dividend whatever the spot does, so it is a forward sale. */
  @Test
  void aRowFarInTheMoneyHasNoGammaOrVega() {
    Option put =
        Option.americanPut()
            .spot(100)
            .strike(210)
            .years(0.004)
            .rate(0.04)
            .volatility(0.1)
            .dividend(0.002, 1.5)
            .build();

    Valuation found =
        engine.auto().value(Book.of(put), List.of(Greek.GAMMA, Greek.VEGA, Sensitivity.VOLGA));

    assertThat(found.price(0)).isCloseTo(211.5 * Math.exp(-0.04 * 0.002) - 100, within(1e-12));
    assertThat(found.greek(Greek.GAMMA, 0)).isZero();
    assertThat(found.greek(Greek.VEGA, 0)).isZero();
    assertThat(found.column(Sensitivity.VOLGA)[0]).isZero();
  }

  @Test
  void aVolatilityIsFoundPastAFlatStretch() {
    Option.Builder call =
        Option.americanCall()
            .spot(286)
            .strike(100)
            .years(1.88)
            .rate(0.058)
            .dividend(0.0986, 108.56);

    double found = engine.auto().impliedVolatility(call.build(), 186.86);

    assertThat(found).isCloseTo(1.47, within(0.01));
    assertThat(FiniteDifferences.solve(call.volatility(found).build(), FINENESS).price())
        .isCloseTo(186.86, within(5e-4));
  }
}
