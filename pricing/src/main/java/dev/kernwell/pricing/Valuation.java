package dev.kernwell.pricing;

import java.util.List;
import java.util.Objects;

/**
 * The prices of a book's rows, and their Greeks if those were asked for. Each is for one option on
 * one share, and NaN for a rejected row. Any thread may read a valuation.
 */
public final class Valuation {
  /** The prices, then any Greeks in the order of {@link Greek}. */
  private final double[][] columns;

  private final List<Rejection> rejections;

  Valuation(double[][] columns, List<Rejection> rejections) {
    this.columns = columns;
    this.rejections = List.copyOf(rejections);
  }

  /** Returns the number of rows. */
  public int size() {
    return columns[0].length;
  }

  /** Returns one row's price. */
  public double price(int row) {
    return columns[0][Objects.checkIndex(row, size())];
  }

  /** Returns all prices. The array is this valuation's own, not a copy. */
  public double[] prices() {
    return columns[0];
  }

  /** Returns whether the Greeks were computed. */
  public boolean hasGreeks() {
    return columns.length > 1;
  }

  /**
   * Returns one Greek of one row.
   *
   * @throws IllegalStateException if the Greeks were not computed
   */
  public double greek(Greek greek, int row) {
    return greeks(greek)[Objects.checkIndex(row, size())];
  }

  /**
   * Returns one Greek of all rows. The array is this valuation's own, not a copy.
   *
   * @throws IllegalStateException if the Greeks were not computed
   */
  public double[] greeks(Greek greek) {
    if (!hasGreeks()) {
      throw new IllegalStateException("This valuation has no Greeks; use valueWithGreeks(book)");
    }
    return columns[
        switch (greek) {
          case DELTA -> 1;
          case GAMMA -> 2;
          case THETA -> 3;
          case VEGA -> 4;
          case RHO -> 5;
        }];
  }

  /** Returns the rows that were not priced, in order. */
  public List<Rejection> rejections() {
    return rejections;
  }
}
