package dev.kernwell.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kernwell.pricing.market.RateCurve;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** An American option depends on the whole of its curves, and not only on their ends. */
@ParameterizedClass
@EnumSource(Pricers.class)
record CurvesTest(Pricers engine) {
  private static final double[] KNOTS = {30 / 365.0, 91 / 365.0, 182 / 365.0, 1, 2};
  private static final RateCurve RATES =
      RateCurve.of(KNOTS, new double[] {0.005, 0.009, 0.014, 0.021, 0.028});
  private static final RateCurve BORROW =
      RateCurve.of(KNOTS, new double[] {0.3, 0.22, 0.15, 0.1, 0.1});

  private static final Option PUT =
      on(RATES, RateCurve.flat(0), Option.americanPut().strike(120).volatility(0.25), 2);
  private static final Option CALL =
      on(RateCurve.flat(0.045), BORROW, Option.americanCall().strike(80).volatility(0.4), 1);

  private static Option on(RateCurve rates, RateCurve yields, Option.Builder terms, double years) {
    return terms
        .spot(100)
        .years(years)
        .rate(rates.at(years))
        .yield(yields.at(years))
        .carry(Carry.none().withRates(rates).withYields(yields))
        .build();
  }

  /** The figures are QuantLib's finite differences. Flat rates would give 24.258 and 23.315. */
  @Test
  void earlyExerciseFollowsRatesAndBorrow() {
    assertThat(engine.auto().value(Book.of(PUT, CALL)).prices())
        .containsExactly(new double[] {24.698, 22.093}, within(1e-3));
  }

  @Test
  void impliedVolatilityFollowsThemToo() {
    double[] quotes = {24.698, 22.093};

    assertThat(engine.auto().implied(Book.of(PUT, CALL), quotes).volatilities())
        .containsExactly(new double[] {0.25, 0.4}, within(5e-5));
  }

  /** Several threads stage a long chunk, each with its own copy of the carries. */
  @Test
  void aLongShuffledBookKeepsEachRowsCarry() {
    List<Option> few = new ArrayList<>(RandomOptions.list(5, 30, RandomOptions::withDividends));
    few.addAll(List.of(PUT, CALL));
    Pricer pricer = engine.auto();
    double[] prices = pricer.value(Book.of(few)).prices();
    int[] drawn = new Random(5).ints(140_003, 0, few.size()).toArray();

    Book book = Book.of(IntStream.of(drawn).mapToObj(few::get).toList());

    assertThat(pricer.value(book).prices())
        .isEqualTo(IntStream.of(drawn).mapToDouble(row -> prices[row]).toArray());
  }

  @Test
  void aTreeRejectsAnAmericanOnACurveButTakesAEuropean() {
    Option flat = Theory.as(OptionType.PUT, Exercise.EUROPEAN, PUT);
    Book book = Book.of(PUT, CALL, flat.toBuilder().carry(PUT.carry()).build(), flat);
    for (Method tree : List.of(Method.crr(254), Method.lr(255))) {
      Valuation valuation = engine.of(tree, Precision.DOUBLE).value(book);

      assertThat(valuation.rejections()).extracting(Rejection::row).containsExactly(0, 1);
      assertThat(valuation.rejections())
          .allSatisfy(each -> assertThat(each.reason()).contains("curve", "use the method auto"));
      assertThat(valuation.price(2)).isEqualTo(valuation.price(3));
    }
  }

  @Test
  void aCurveThatIsFlatUntilExpiryChangesNoBit() {
    RateCurve risesLater = RateCurve.of(KNOTS, new double[] {0.04, 0.04, 0.04, 0.04, 0.06});
    for (double years : new double[] {0.05, 0.7, 1}) {
      Option curved = on(risesLater, RateCurve.flat(0.01), PUT.toBuilder().strike(103), years);
      Option flat = curved.toBuilder().carry(Carry.none()).build();

      Valuation valuation = engine.auto().valueWithGreeks(Book.of(curved, flat));

      assertThat(valuation.price(0)).isEqualTo(valuation.price(1));
      for (Greek greek : Greek.values()) {
        assertThat(valuation.greek(greek, 0)).isEqualTo(valuation.greek(greek, 1));
      }
    }
  }

  @Test
  void anUnderlyingThatStaysStillHasNoProfitOrLoss() {
    Portfolio.Builder portfolio = Portfolio.builder();
    for (Option option : Reference.load("listed").options().subList(0, 60)) {
      portfolio.option("still", option, 100).option("moving", option, 100);
    }
    ScenarioSet scenarios =
        ScenarioSet.builder()
            .move("down", "moving", new Move(-0.2, 0, 0))
            .move("up", "moving", new Move(0.1, 0, 0))
            .move("wild", "moving", new Move(-0.1, 0.05, 0.01))
            .move("calm", "moving", new Move(0, 0, 0))
            .build();

    ScenarioValues values = engine.auto().risk(portfolio.build(), scenarios);

    assertThat(values.rejections()).isEmpty();
    for (int i = 0; i < 3; i++) {
      assertThat(values.pnl(i, "still")).isZero();
      assertThat(values.pnl(i, "moving")).isNotZero();
    }
    assertThat(values.pnl(3)).isZero();
  }

  @Test
  void asDaysPassACurveRollsToItsForwardRates() {
    double passed = 45 / 365.0;
    ScenarioSet later = ScenarioSet.builder().yearsForward("later", passed).build();
    Option put = on(rolled(RATES, passed), RateCurve.flat(0), PUT.toBuilder(), 2 - passed);
    Option call = on(RateCurve.flat(0.045), rolled(BORROW, passed), CALL.toBuilder(), 1 - passed);

    ScenarioValues values =
        engine
            .auto()
            .risk(Portfolio.builder().option("P", PUT, 1).option("C", CALL, 1).build(), later);

    assertThat(values.value(0, "P")).isCloseTo(engine.auto().price(put), within(2e-6 * 120));
    assertThat(values.value(0, "C")).isCloseTo(engine.auto().price(call), within(2e-6 * 80));
  }

  private static RateCurve rolled(RateCurve curve, double passed) {
    double[] left = DoubleStream.of(KNOTS).filter(knot -> knot > passed).toArray();
    double earned = curve.at(passed) * passed;
    return RateCurve.of(
        DoubleStream.of(left).map(knot -> knot - passed).toArray(),
        DoubleStream.of(left)
            .map(knot -> (curve.at(knot) * knot - earned) / (knot - passed))
            .toArray());
  }
}
