package dev.kernwell.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Named.named;

import dev.kernwell.pricing.FiniteDifferences.Solution;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The stated accuracy of listed options with cash dividends. */
@ParameterizedClass
@CsvSource({"JVM, DOUBLE", "OPENCL, DOUBLE", "OPENCL, SINGLE"})
record DividendsTest(Pricers engine, Precision precision) {
  private static final int FINENESS = 30;
  private static final Solved DRAWN =
      Solved.of(RandomOptions.list(21, 150, RandomOptions::listedWithDividends));
  private static final Solved WINGS =
      Solved.of(RandomOptions.list(22, 70, RandomOptions::wingWithDividends));

  private static final Solved CLOSE =
      Solved.of(RandomOptions.list(23, 60, DividendsTest::withCloseExDates));

  /** A call with up to three further ex-dates just after one of its own, which may be tomorrow. */
  private static Option withCloseExDates(Random random) {
    Option call =
        Theory.as(OptionType.CALL, Exercise.AMERICAN, RandomOptions.listedWithDividends(random));
    Option.Builder terms = call.toBuilder();
    double date =
        random.nextInt(4) == 0
            ? 0
            : call.dividends().get(random.nextInt(call.dividends().size())).years();
    for (int more = random.nextInt(3); more >= 0; more--) {
      date += random.nextInt(1, 12) / 365.0;
      terms.dividend(date, random.nextDouble(0.2, 3));
    }
    return terms.years(Math.max(call.years(), date + 1 / 365.0)).build();
  }

  private record Solved(List<Option> options, List<Solution> solutions) {
    static Solved of(List<Option> options) {
      return new Solved(
          options, options.stream().map(o -> FiniteDifferences.solve(o, FINENESS)).toList());
    }

    double[] column(ToDoubleFunction<Solution> value) {
      return solutions.stream().mapToDouble(value).toArray();
    }
  }

  @Test
  void aBookDrawnLikeTheReference() {
    Book book = Book.of(DRAWN.options);
    Valuation valuation = pricer().valueWithGreeks(book);
    check(Errors.perStrike(valuation.prices(), DRAWN.column(Solution::price), book), 1.1e-6, 6e-6);
    check(
        Errors.of(valuation.greeks(Greek.DELTA), DRAWN.column(Solution::delta), _ -> 1),
        2e-5,
        2e-4);
    IntToDoubleFunction gammaUnit =
        row -> 1 / (book.option(row).spot() * Theory.deviation(book.option(row)));
    check(
        Errors.of(valuation.greeks(Greek.GAMMA), DRAWN.column(Solution::gamma), gammaUnit),
        2e-4,
        1.5e-3);
  }

  @Test
  void aCallsGridIsFinerBetweenCloseExDates() {
    Book book = Book.of(CLOSE.options);
    Valuation valuation = pricer().valueWithGreeks(book);
    check(Errors.perStrike(valuation.prices(), CLOSE.column(Solution::price), book), 1e-6, 6e-6);
    check(
        Errors.of(valuation.greeks(Greek.DELTA), CLOSE.column(Solution::delta), _ -> 1),
        2e-5,
        2e-4);
  }

  @Test
  void wingsKeepTheirRelativeAccuracyDownToABillionthOfTheStrike() {
    double[] expected = WINGS.column(Solution::price);
    int far = 0;
    for (int row = 0; row < expected.length; row++) {
      double share = expected[row] / WINGS.options.get(row).strike();
      expected[row] = share < 1e-9 ? Double.NaN : expected[row];
      far += share >= 1e-9 && share < 1e-7 ? 1 : 0;
    }
    assertThat(far).isGreaterThan(10);
    double[] prices = pricer().value(Book.of(WINGS.options)).prices();
    check(Errors.of(prices, expected, row -> expected[row]), 5e-3, 0.02);
  }

  /** Random books seldom hold such rows, which need a wider or finer grid than most. */
  @ParameterizedTest
  @MethodSource("awkwardRows")
  void anAwkwardRowKeepsTheBound(Option.Builder terms) {
    Option option = terms.strike(100).build();

    assertThat(pricer().value(Book.of(option)).price(0))
        .isCloseTo(FiniteDifferences.solve(option, 120).price(), within(1e-3));
  }

  static Stream<Named<Option.Builder>> awkwardRows() {
    Option.Builder heldAgain =
        Option.americanCall().spot(2090).years(1.75).rate(0.036).yield(-0.0075).volatility(0.81);
    for (int quarter = 0; quarter < 7; quarter++) {
      heldAgain.dividend(0.15 + 0.25 * quarter, 6.7);
    }
    return Stream.of(
        named("a negative yield outweighs the dividends deep in the money", heldAgain),
        named(
            "a call's ex-date lies just over half a step away",
            Option.americanCall()
                .spot(235)
                .years(0.3726)
                .rate(0.0356)
                .volatility(0.937)
                .dividends(Reference.dividends("0.00274:2.875|0.252:2.875"))),
        named(
            "a call's dividend is four deviations, just before its expiry",
            Option.americanCall()
                .spot(101.8)
                .years(0.0363)
                .rate(0.01)
                .volatility(0.14)
                .dividends(Reference.dividends("0.0164:0.2|0.0356:11"))),
        named(
            "two close dividends are a third of a call's strike",
            Option.americanCall()
                .spot(332)
                .years(2.7)
                .rate(0.037)
                .volatility(0.75)
                .dividends(Reference.dividends("1.3463:32|1.36:0.6"))),
        named(
            "a call has four ex-dates within its first steps",
            Option.americanCall()
                .spot(214)
                .years(1.02)
                .rate(0.038)
                .volatility(0.586)
                .dividends(
                    Reference.dividends(
                        "0.0027:1.28|0.0082:0.24|0.0109:0.69|0.0301:4.29|0.489:0.8"))),
        named(
            "an early dividend is two fifths of a put's strike",
            Option.americanPut()
                .spot(332)
                .years(2.52)
                .rate(0.065)
                .volatility(0.387)
                .dividends(Reference.dividends("0.193:38.9"))),
        named(
            "a late dividend may wipe out the stock of a put deep in the money",
            Option.americanPut()
                .spot(22.3)
                .years(1.38)
                .rate(0.006)
                .volatility(0.857)
                .dividends(Reference.dividends("1.354:1.655"))),
        named(
            "late dividends may wipe out a put's stock",
            Option.europeanPut()
                .spot(37.5)
                .years(2.986)
                .rate(0.008)
                .volatility(0.425)
                .dividends(
                    Reference.dividends("1.17:2.13|1.56:0.41|2.42:1.17|2.58:1.92|2.86:2.05"))));
  }

  private Pricer pricer() {
    return engine.of(Method.auto(), precision);
  }

  private static void check(Errors errors, double rms, double max) {
    assertThat(errors.rms()).isLessThan(rms);
    assertThat(errors.max()).isLessThan(max);
  }
}
