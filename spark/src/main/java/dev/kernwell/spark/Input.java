package dev.kernwell.spark;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** A column that pricing reads. */
enum Input {
  TYPE,
  EXERCISE,
  SPOT,
  STRIKE,
  EXPIRY,
  RATE,
  YIELD,
  DIVIDENDS,
  VOLATILITY,
  MARKET_PRICE,
  QUANTITY,
  MULTIPLIER;

  static final Set<Input> FOR_PRICES = termsAnd(VOLATILITY);
  static final Set<Input> FOR_IMPLIED = termsAnd(MARKET_PRICE);
  static final Set<Input> FOR_RISK = termsAnd(VOLATILITY, QUANTITY, MULTIPLIER);

  /** The column's name in a book. */
  final String label = name().toLowerCase(Locale.ROOT);

  private static Set<Input> termsAnd(Input... more) {
    Set<Input> inputs = EnumSet.of(TYPE, EXERCISE, SPOT, STRIKE, EXPIRY, RATE, YIELD, DIVIDENDS);
    Collections.addAll(inputs, more);
    return Collections.unmodifiableSet(inputs);
  }

  boolean isOptional() {
    return switch (this) {
      case EXERCISE, YIELD, DIVIDENDS, QUANTITY, MULTIPLIER -> true;
      default -> false;
    };
  }
}
