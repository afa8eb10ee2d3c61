package dev.kernwell.pricing;

import dev.kernwell.pricing.lattice.Limits.Fault;

/** Why one row of a book has no result. Immutable. */
public final class Rejection {
  private final int row;
  private final String column;
  private final String reason;

  Rejection(int row, Fault fault) {
    this.row = row;
    column = fault.column();
    reason = fault.reason();
  }

  /** Returns the row's index in the book, from 0. */
  public int row() {
    return row;
  }

  /**
   * Returns the input at fault, by its name in a book file: {@code spot}, {@code strike}, {@code
   * expiry}, {@code rate}, {@code yield}, {@code volatility}, {@code dividends}, {@code quantity}
   * or {@code market_price}.
   */
  public String column() {
    return column;
  }

  /** Returns the cause and, where there is one, the cure, as a sentence for people. */
  public String reason() {
    return reason;
  }

  @Override
  public String toString() {
    return "row " + row + ": " + reason;
  }
}
