package dev.kernwell.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kernwell.pricing.market.RateCurve;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Where every scenario has its own volatility, the JVM reads most prices between a few solves. */
@ParameterizedClass
@EnumSource(Pricers.class)
record MovingVolatilitiesTest(Pricers engine) {
  private static final RateCurve RATES =
      RateCurve.of(new double[] {0.1, 0.5, 1, 3}, new double[] {0.043, 0.04, 0.038, 0.035});

  /** Quiet days, a few jumps, one that takes all volatility away, and some that move a rate too. */
  private static final List<Move> MOVES = moves();

  private static List<Move> moves() {
    Random random = new Random(1);
    List<Move> moves =
        new ArrayList<>(
            List.of(new Move(0, 0, 0, 0), new Move(-0.2, 0.3, 0, 0), new Move(0.1, -0.7, 0, 0)));
    while (moves.size() < 250) {
      double shock = random.nextGaussian();
      double rate = moves.size() % 20 == 0 ? 0.002 : 0;
      moves.add(
          new Move(
              0.02 * shock,
              0.008 * (random.nextGaussian() - shock),
              rate,
              moves.size() % 30 == 0 ? 0.001 : 0));
    }
    return moves;
  }

  private static Option draw(Random random) {
    Option option = RandomOptions.listedWithDividends(random);
    Carry carry = random.nextBoolean() ? option.carry() : Carry.none();
    return random.nextBoolean()
        ? option
        : option.toBuilder().rate(RATES.at(option.years())).carry(carry.withRates(RATES)).build();
  }

  private ScenarioValues revalue(List<Option> options, List<Move> moves) {
    Portfolio.Builder positions = Portfolio.builder();
    options.forEach(option -> positions.option("on " + option.strike(), option, 1));
    ScenarioSetBuilder set = ScenarioSet.builder();
    moves.forEach(move -> set.moveOthers(move.toString(), move));
    return engine.auto().risk(positions.build(), set.build());
  }

  @Test
  void eachPositionIsCloseToItsDirectPrice() {
    List<Option> options = RandomOptions.list(1, 80, MovingVolatilitiesTest::draw);
    ScenarioValues values = revalue(options, MOVES);
    for (Option option : options) {
      double[] direct =
          engine
              .auto()
              .value(Book.of(MOVES.stream().map(move -> Theory.moved(option, move)).toList()))
              .prices();
      double[] found =
          IntStream.range(0, MOVES.size())
              .mapToDouble(i -> values.value(i, "on " + option.strike()))
              .toArray();
      assertThat(found).as("%s", option).containsExactly(direct, within(2e-6 * option.strike()));
    }
    assertThat(values.pnl(0)).as("nothing moves").isZero();
  }

  @Test
  void noOtherPositionAndNoOrderChangesABit() {
    List<Option> options = RandomOptions.list(2, 12, MovingVolatilitiesTest::draw);
    ScenarioValues together = revalue(options, MOVES);
    for (Option option : options) {
      ScenarioValues alone = revalue(List.of(option), MOVES.reversed());
      String name = "on " + option.strike();
      for (int i = 0; i < MOVES.size(); i++) {
        assertThat(alone.value(MOVES.size() - 1 - i, name)).isEqualTo(together.value(i, name));
      }
    }
  }
}
