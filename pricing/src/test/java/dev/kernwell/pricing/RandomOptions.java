package dev.kernwell.pricing;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/** Seeded options for tests. */
final class RandomOptions {
  private RandomOptions() {}

  static List<Option> list(long seed, int size, Function<Random, Option> draw) {
    Random random = new Random(seed);
    return Stream.generate(() -> draw.apply(random)).limit(size).toList();
  }

  /** Like a listed option; a fifth have negative rates. */
  static Option ordinary(Random random) {
    double lowestRate = random.nextInt(5) == 0 ? -0.03 : 0;
    return start(random)
        .spot(100)
        .strike(random.nextDouble(70, 140))
        .years(random.nextDouble(0.02, 3))
        .rate(random.nextDouble(lowestRate, 0.1 + 3 * lowestRate))
        .yield(random.nextInt(5) == 0 ? 0 : random.nextDouble(lowestRate, 0.1 + 3 * lowestRate))
        .volatility(random.nextDouble(0.1, 0.6))
        .build();
  }

  static Option withDividends(Random random) {
    Option option = ordinary(random);
    Option.Builder builder = option.toBuilder();
    for (int i = random.nextInt(5); i >= 0; i--) {
      builder.dividend(random.nextDouble(option.years()), random.nextDouble(3));
    }
    return builder.build();
  }

  /** Anywhere inside the limits, each input spread over its orders of magnitude. */
  static Option extreme(Random random) {
    double years = random.nextInt(30) == 0 ? 0 : spread(random, 1e-9, 200);
    double spot = spread(random, 1e-12, 1e15);
    double strike =
        random.nextBoolean() ? spot * spread(random, 0.1, 10) : spread(random, 1e-12, 1e15);
    double volatility =
        Math.min(spread(random, random.nextBoolean() ? 1e-8 : 0.1, 20), 29.9 / Math.sqrt(years));
    Option.Builder option =
        start(random)
            .spot(spot)
            .strike(Math.clamp(strike, 1e-12, 1e15))
            .years(years)
            .rate(rate(random, years))
            .yield(rate(random, years))
            .volatility(random.nextInt(30) == 0 ? 0 : volatility);
    for (int i = random.nextInt(3) == 0 ? random.nextInt(4) : -1; i >= 0; i--) {
      double share = random.nextBoolean() ? random.nextDouble() : 1 - spread(random, 1e-17, 1);
      double time = years * (random.nextInt(4) == 0 ? 1 - share : share);
      option.dividend(time, Math.min(spot * spread(random, 1e-4, 5), 1e15));
    }
    return option.build();
  }

  private static Option.Builder start(Random random) {
    return Option.builder(
        random.nextBoolean() ? OptionType.CALL : OptionType.PUT,
        random.nextInt(4) == 0 ? Exercise.EUROPEAN : Exercise.AMERICAN);
  }

  private static double rate(Random random, double years) {
    double size = Math.min(spread(random, 1e-4, 5), 39.9 / years);
    return random.nextInt(6) == 0 ? 0 : random.nextInt(3) == 0 ? -size : size;
  }

  private static double spread(Random random, double least, double most) {
    return Math.clamp(Math.exp(random.nextDouble(Math.log(least), Math.log(most))), least, most);
  }
}
