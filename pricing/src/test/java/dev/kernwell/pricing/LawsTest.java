package dev.kernwell.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;

/** What holds for any option, whatever its price. */
@PropertyDefaults(tries = 300)
class LawsTest {
  /** The stated largest errors, as shares of the strike. */
  private static final double ACCURACY = 1e-4;

  private static final double ACCURACY_WITH_DIVIDENDS = 1.5e-4;

  @Provide
  Arbitrary<Option> plain() {
    return Arbitraries.randomValue(RandomOptions::ordinary);
  }

  @Provide
  Arbitrary<Option> any() {
    return Arbitraries.oneOf(plain(), Arbitraries.randomValue(RandomOptions::withDividends));
  }

  @Provide
  Arbitrary<Method> methods() {
    return Arbitraries.of(Method.auto(), Method.crr(254), Method.lr(37));
  }

  @Property(seed = "1")
  void europeansKeepPutCallParity(
      @ForAll Pricers engine, @ForAll("methods") Method method, @ForAll("plain") Option o) {
    Pricer pricer = engine.of(method, Precision.DOUBLE);
    double call = pricer.price(as(OptionType.CALL, Exercise.EUROPEAN, o).build());
    double put = pricer.price(as(OptionType.PUT, Exercise.EUROPEAN, o).build());
    assertThat(call - put).isCloseTo(forwardValue(o), within(1e-11 * o.strike()));
  }

  @Property(seed = "2")
  void parityCountsTheDividends(@ForAll Pricers engine, @ForAll("any") Option drawn) {
    // Parity needs a stock that can surely pay.
    Option o = drawn.toBuilder().volatility(drawn.volatility() / 2).build();
    double call = engine.auto().price(as(OptionType.CALL, Exercise.EUROPEAN, o).build());
    double put = engine.auto().price(as(OptionType.PUT, Exercise.EUROPEAN, o).build());
    assertThat(call - put).isCloseTo(forwardValue(o), within(ACCURACY * o.strike()));
  }

  @Property(seed = "3")
  void aCallIsThePutWithItsTermsSwapped(
      @ForAll Pricers engine, @ForAll("methods") Method method, @ForAll("plain") Option o) {
    Pricer pricer = engine.of(method, Precision.DOUBLE);
    Option call = as(OptionType.CALL, o.exercise(), o).build();
    Option put =
        as(OptionType.PUT, o.exercise(), o)
            .spot(o.strike())
            .strike(o.spot())
            .rate(o.yield())
            .yield(o.rate())
            .build();
    assertThat(pricer.price(call)).isCloseTo(pricer.price(put), within(1e-11 * o.strike()));
  }

  @Property(seed = "4")
  void anAmericanIsWorthItsEuropeanAndItsExercise(@ForAll Pricers engine, @ForAll("any") Option o) {
    double american = engine.auto().price(as(o.type(), Exercise.AMERICAN, o).build());
    double european = engine.auto().price(as(o.type(), Exercise.EUROPEAN, o).build());
    assertThat(american)
        .isGreaterThanOrEqualTo(european - (o.dividends().isEmpty() ? 0 : accuracy(o)))
        .isGreaterThanOrEqualTo(Math.max(side(o) * (o.spot() - o.strike()), 0));
  }

  @Property(seed = "5")
  void aPriceFollowsTheSpotAndRisesWithVolatility(
      @ForAll Pricers engine,
      @ForAll("any") Option o,
      @ForAll @DoubleRange(min = -6, max = -1) double logRise) {
    double factor = 1 + Math.pow(10, logRise);
    double price = engine.auto().price(o);
    double higherSpot = engine.auto().price(o.toBuilder().spot(o.spot() * factor).build());
    double wilder = engine.auto().price(o.toBuilder().volatility(o.volatility() * factor).build());
    assertThat(side(o) * (higherSpot - price)).isGreaterThan(-accuracy(o));
    assertThat(wilder - price).isGreaterThan(-accuracy(o));
  }

  @Property(seed = "6")
  void aPriceScalesWithTheCurrency(
      @ForAll Pricers engine,
      @ForAll("any") Option o,
      @ForAll @DoubleRange(min = -9, max = 9) double logScale) {
    double scale = Math.pow(10, logScale);
    Option scaled =
        o.toBuilder()
            .spot(o.spot() * scale)
            .strike(o.strike() * scale)
            .dividends(
                o.dividends().stream()
                    .map(d -> new Dividend(d.years(), d.amount() * scale))
                    .toList())
            .build();
    assertThat(engine.auto().price(scaled) / scale)
        .isCloseTo(engine.auto().price(o), within(1e-11 * o.strike()));
  }

  @Property(seed = "7", tries = 100)
  void aRowDoesNotDependOnItsBatch(
      @ForAll Pricers engine,
      @ForAll("methods") Method method,
      @ForAll("plain") Option o,
      @ForAll @IntRange(max = 70) int others,
      @ForAll long seed) {
    Pricer pricer = engine.of(method, Precision.DOUBLE);
    List<Option> options =
        new ArrayList<>(RandomOptions.list(seed, others, RandomOptions::ordinary));
    options.addAll(RandomOptions.list(seed, others / 8, RandomOptions::extreme));
    int row = new Random(seed).nextInt(options.size() + 1);
    options.add(row, o);
    assertThat(pricer.valueWithGreeks(Book.of(options)).price(row))
        .isCloseTo(pricer.price(o), within(1e-11 * o.strike()));
  }

  private static Option.Builder as(OptionType type, Exercise exercise, Option o) {
    return Option.builder(type, exercise)
        .spot(o.spot())
        .strike(o.strike())
        .years(o.years())
        .rate(o.rate())
        .yield(o.yield())
        .volatility(o.volatility())
        .dividends(o.dividends());
  }

  private static double forwardValue(Option o) {
    double netSpot = o.spot();
    for (Dividend dividend : o.dividends()) {
      netSpot -= dividend.amount() * Math.exp((o.yield() - o.rate()) * dividend.years());
    }
    return netSpot * Math.exp(-o.yield() * o.years())
        - o.strike() * Math.exp(-o.rate() * o.years());
  }

  private static int side(Option o) {
    return o.type() == OptionType.CALL ? 1 : -1;
  }

  private static double accuracy(Option o) {
    return o.strike() * (o.dividends().isEmpty() ? ACCURACY : ACCURACY_WITH_DIVIDENDS);
  }
}
