package dev.kernwell.pricing.engine;

import dev.kernwell.pricing.lattice.Rows;
import dev.kernwell.reduce.ExactSum;

/** Prices rows by one method, in one precision. Engines are thread-safe. */
public interface Engine extends AutoCloseable {
  /** The result columns of a price with its Greeks. */
  int GREEK_COLUMNS = 6;

  /** Returns what computes the prices, for people. */
  String name();

  /**
   * Fills rows {@code from} up to {@code to} of one column of prices, or of {@link #GREEK_COLUMNS}
   * columns. A row outside the limits gets NaN.
   */
  void value(Rows rows, int from, int to, double[][] columns);

  /**
   * Returns, for each shift, the total of these rows' shifted prices times their units. Rows of 0
   * units are skipped; all others must be within the limits under every shift.
   */
  ExactSum[] total(Rows rows, int from, int to, double[] units, Shifts shifts);

  @Override
  void close();
}
