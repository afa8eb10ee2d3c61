package dev.kernwell.pricing;

import java.util.function.IntToDoubleFunction;

/** The size of scaled errors, over the rows that have an expected value. NaN results spoil it. */
record Errors(double rms, double max) {
  static Errors of(double[] actual, double[] expected, IntToDoubleFunction scale) {
    double squares = 0;
    double max = 0;
    int count = 0;
    for (int row = 0; row < expected.length; row++) {
      if (!Double.isNaN(expected[row])) {
        double error = Math.abs(actual[row] - expected[row]) / scale.applyAsDouble(row);
        squares += error * error;
        max = Math.max(max, error);
        count++;
      }
    }
    return new Errors(Math.sqrt(squares / count), max);
  }

  static Errors perStrike(double[] actual, double[] expected, Book book) {
    return of(actual, expected, row -> book.option(row).strike());
  }
}
