package dev.kernwell.cli.bench;

import dev.kernwell.pricing.Book;
import dev.kernwell.pricing.Exercise;
import dev.kernwell.pricing.OptionType;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The calls of AMD's BinomialOption sample, and a plain tree to check their prices against. */
final class BinomialWorkload {
  private static final double RATE = 0.02;
  private static final double VOLATILITY = 0.30;
  private static final long SEED = 254;

  private final double[] spots;
  private final double[] strikes;
  private final double[] years;
  private final Exercise exercise;

  BinomialWorkload(int size, Exercise exercise) {
    this(new SplittableRandom(SEED).doubles(size).toArray(), exercise);
  }

  /** One option for each draw between 0 and 1. */
  BinomialWorkload(double[] draws, Exercise exercise) {
    this.spots = Arrays.stream(draws).map(x -> 5 + 25 * x).toArray();
    this.strikes = Arrays.stream(draws).map(x -> 1 + 99 * x).toArray();
    this.years = Arrays.stream(draws).map(x -> 0.25 + 9.75 * x).toArray();
    this.exercise = exercise;
  }

  Book book() {
    return Book.builder(spots.length)
        .type(OptionType.CALL)
        .exercise(exercise)
        .spots(spots)
        .strikes(strikes)
        .years(years)
        .rates(RATE)
        .volatilities(VOLATILITY)
        .build();
  }

  /** The number of prices further from the plain tree's than a fraction of the strike. */
  long countWrong(double[] prices, int steps, double tolerance) {
    return IntStream.range(0, spots.length)
        .parallel()
        .filter(row -> !(Math.abs(prices[row] - plainTree(row, steps)) <= tolerance * strikes[row]))
        .count();
  }

  /** The textbook Cox-Ross-Rubinstein tree, which shares no code with the pricer. */
  double plainTree(int row, int steps) {
    double dt = years[row] / steps;
    double move = VOLATILITY * Math.sqrt(dt);
    double p = (Math.expm1(RATE * dt) - Math.expm1(-move)) / (2 * Math.sinh(move));
    double discount = Math.exp(-RATE * dt);
    double[] payoffs = new double[2 * steps + 1];
    Arrays.setAll(payoffs, i -> spots[row] * Math.exp(move * (i - steps)) - strikes[row]);
    double[] values = new double[steps + 1];
    Arrays.setAll(values, node -> Math.max(payoffs[2 * node], 0));
    for (int level = steps - 1; level >= 0; level--) {
      for (int node = 0; node <= level; node++) {
        double held = discount * (p * values[node + 1] + (1 - p) * values[node]);
        values[node] =
            exercise == Exercise.AMERICAN
                ? Math.max(held, payoffs[steps - level + 2 * node])
                : held;
      }
    }
    return values[0];
  }
}
