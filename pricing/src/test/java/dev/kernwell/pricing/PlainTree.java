package dev.kernwell.pricing;

/** The textbook trees with no shortcut at all, as an independent check. */
final class PlainTree {
  private PlainTree() {}

  static double crr(Option option, int steps) {
    double up = Math.exp(option.volatility() * Math.sqrt(option.years() / steps));
    return rollBack(option, steps, up, 1 / up, (growth(option, steps) - 1 / up) / (up - 1 / up));
  }

  static double lr(Option option, int steps) {
    double deviation = option.volatility() * Math.sqrt(option.years());
    double carry = (option.rate() - option.yield()) * option.years();
    double d2 = (Math.log(option.spot() / option.strike()) + carry) / deviation - deviation / 2;
    double p = peizerPratt(d2, steps);
    double up = growth(option, steps) * peizerPratt(d2 + deviation, steps) / p;
    return rollBack(option, steps, up, (growth(option, steps) - p * up) / (1 - p), p);
  }

  private static double peizerPratt(double z, int n) {
    double scaled = z / (n + 1.0 / 3 + 0.1 / (n + 1));
    return 0.5 + Math.signum(z) * 0.5 * Math.sqrt(1 - Math.exp(-scaled * scaled * (n + 1.0 / 6)));
  }

  private static double growth(Option option, int steps) {
    return Math.exp((option.rate() - option.yield()) * option.years() / steps);
  }

  private static double rollBack(Option option, int steps, double up, double down, double p) {
    double sign = option.type() == OptionType.CALL ? 1 : -1;
    double discount = Math.exp(-option.rate() * option.years() / steps);
    double[] values = new double[steps + 2];
    for (int level = steps; level >= 0; level--) {
      boolean exercisable = level == steps || option.exercise() == Exercise.AMERICAN;
      double spot = option.spot() * Math.pow(down, level);
      for (int node = 0; node <= level; node++) {
        double held = discount * (p * values[node + 1] + (1 - p) * values[node]);
        values[node] = exercisable ? Math.max(held, sign * (spot - option.strike())) : held;
        spot *= up / down;
      }
    }
    return values[0];
  }
}
