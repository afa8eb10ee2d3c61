package dev.kernwell.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kernwell.pricing.market.RateCurve;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * An exchange lists the same strikes for next week as for next year, so a real book has rows that
 * are worthless, or all payoff, in every scenario. Each must get its own price, whatever was solved
 * before it.
 */
@ParameterizedClass
@EnumSource(Pricers.class)
record WholeChainsTest(Pricers engine) {
  private static final RateCurve RATES =
      RateCurve.of(new double[] {0.1, 0.5, 1, 3}, new double[] {0.043, 0.04, 0.038, 0.035});

  static Option draw(Random random) {
    double years = Math.exp(random.nextDouble(Math.log(0.002), Math.log(2.5)));
    Option.Builder option =
        RandomOptions.ordinary(random).toBuilder()
            .strike(100 * Math.exp(random.nextGaussian() * (random.nextBoolean() ? 0.15 : 0.5)))
            .years(years)
            .rate(random.nextInt(10) == 0 ? 0 : RATES.at(years))
            .yield(random.nextInt(4) == 0 ? random.nextDouble(0.1) : 0)
            .volatility(Math.exp(random.nextDouble(Math.log(0.08), Math.log(1.2))));
    if (random.nextInt(3) == 0) {
      option.carry(Carry.none().withRates(RATES));
    }
    double amount = random.nextDouble(0.1, 1.5);
    for (double date = random.nextDouble(0.4); date < years; date += 0.25) {
      option.dividend(date, amount);
    }
    if (random.nextInt(3) == 0) {
      option.dividend(years * Math.exp(-random.nextDouble(5)), random.nextDouble(10));
    }
    return option.build();
  }

  static Stream<Named<List<Move>>> scenarios() {
    Random random = new Random(1);
    return Stream.of(
        Named.of("calm days", moves(Stream.of(-0.02, 0.0, 0.01, 0.03), 0)),
        Named.of("a crash and a rally", moves(Stream.of(-0.3, -0.15, 0.0, 0.2, 0.4), 0, 0.1)),
        Named.of(
            "a history with volatilities",
            Stream.generate(
                    () -> new Move(0.02 * random.nextGaussian(), 0.01 * random.nextGaussian(), 0))
                .limit(150)
                .toList()));
  }

  private static List<Move> moves(Stream<Double> spots, double... volatilities) {
    return spots
        .flatMap(spot -> DoubleStream.of(volatilities).mapToObj(shift -> new Move(spot, shift, 0)))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("scenarios")
  void eachPositionInEachScenarioIsCloseToItsDirectPrice(List<Move> moves) {
    List<Option> options = RandomOptions.list(1, 20_000 / moves.size(), WholeChainsTest::draw);
    Portfolio.Builder positions = Portfolio.builder();
    IntStream.range(0, options.size()).forEach(i -> positions.option("U" + i, options.get(i), 1));
    ScenarioSetBuilder set = ScenarioSet.builder();
    moves.forEach(move -> set.moveOthers(move.toString(), move));

    ScenarioValues values = engine.auto().risk(positions.build(), set.build());

    for (int scenario = 0; scenario < moves.size(); scenario++) {
      Move move = moves.get(scenario);
      Valuation direct =
          engine.auto().value(Book.of(options.stream().map(o -> Theory.moved(o, move)).toList()));
      for (int i = 0; i < options.size(); i++) {
        assertThat(values.value(scenario, "U" + i))
            .as("%s under %s", options.get(i), move)
            .isCloseTo(direct.price(i), within(5e-5 * options.get(i).strike()));
      }
    }
  }
}
