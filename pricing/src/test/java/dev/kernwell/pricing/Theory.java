package dev.kernwell.pricing;

import dev.kernwell.pricing.internal.data.Greeks;

/** What is known of any option without pricing it. */
final class Theory {
  private Theory() {}

  static boolean isCall(Option o) {
    return o.type() == OptionType.CALL;
  }

  static boolean isAmerican(Option o) {
    return o.exercise() == Exercise.AMERICAN;
  }

  static int side(Option o) {
    return isCall(o) ? 1 : -1;
  }

  static double deviation(Option o) {
    return o.volatility() * Math.sqrt(o.years());
  }

  /** The most that the option is worth, and so the unit of its errors. */
  static double cap(Option o) {
    return isCall(o) ? o.spot() * largestDelta(o) : o.strike() * bestDiscount(o, o.rate());
  }

  static double largestDelta(Option o) {
    return bestDiscount(o, o.yield());
  }

  /** The natural size of the price and of each Greek, and so the units of their errors. */
  static Greeks units(Option o) {
    double spread = Math.clamp(deviation(o), 1e-6, 1);
    double shares = Math.max(largestDelta(o), cap(o) / o.spot());
    double pace =
        Math.abs(o.rate()) + Math.abs(o.yield()) + o.volatility() * o.volatility() / spread;
    return new Greeks(
        cap(o),
        shares,
        shares / (o.spot() * spread),
        cap(o) * (pace + 1e-9),
        cap(o) / Math.max(o.volatility(), 1e-9),
        cap(o) * Math.max(o.years(), 1));
  }

  static double exerciseFloor(Option o) {
    return isAmerican(o) ? Math.max(side(o) * (o.spot() - o.strike()), 0) : 0;
  }

  /** The value of buying at the strike at expiry, if the stock surely pays its dividends. */
  static double forwardValue(Option o) {
    return o.spot() * Math.exp(-o.yield() * o.years())
        - dividendValue(o, Exercise.EUROPEAN)
        - o.strike() * Math.exp(-o.rate() * o.years());
  }

  /** The most that the dividends take from the value of a share that is delivered on exercise. */
  static double dividendValue(Option o, Exercise exercise) {
    double sum = 0;
    for (Dividend dividend : o.dividends()) {
      double held = Math.exp(-o.yield() * (o.years() - dividend.years()));
      double most = exercise == Exercise.AMERICAN ? Math.max(held, 1) : held;
      boolean counts = dividend.years() > 0 && dividend.years() <= o.years();
      sum += counts ? dividend.amount() * Math.exp(-o.rate() * dividend.years()) * most : 0;
    }
    return sum;
  }

  /** Whether a stock that has fallen by 6 deviations still pays all its dividends. */
  static boolean surelyPays(Option o) {
    double drift = (o.rate() - o.yield()) * o.years() - deviation(o) * deviation(o) / 2;
    double lowest = o.spot() * Math.exp(Math.min(drift, 0) - 6 * deviation(o));
    return o.dividends().stream().mapToDouble(Dividend::amount).sum() < lowest;
  }

  /** A put gains nothing once a dividend has wiped the stock out, so there it is concave. */
  static boolean isConvex(Option o) {
    return isCall(o) || surelyPays(o);
  }

  static Option as(OptionType type, Exercise exercise, Option o) {
    return Option.builder(type, exercise)
        .spot(o.spot())
        .strike(o.strike())
        .years(o.years())
        .rate(o.rate())
        .yield(o.yield())
        .volatility(o.volatility())
        .dividends(o.dividends())
        .build();
  }

  private static double bestDiscount(Option o, double rate) {
    double atExpiry = Math.exp(-rate * o.years());
    return isAmerican(o) ? Math.max(atExpiry, 1) : atExpiry;
  }

  /** The dividends that the spot drops by as some years of an option's life pass. */
  static double paidBy(Option o, double years) {
    return o.onFuture()
        ? 0
        : o.dividends().stream()
            .filter(paid -> paid.years() > 0 && paid.years() <= Math.min(years, o.years()))
            .mapToDouble(Dividend::amount)
            .sum();
  }

  static Option moved(Option option, Move move) {
    return option.toBuilder()
        .spot(option.spot() * (1 + move.spotShift()))
        .volatility(Math.max(option.volatility() + move.volatilityShift(), 0))
        .rate(option.rate() + move.rateShift())
        .yield(option.yield() + move.yieldShift())
        .build();
  }
}
