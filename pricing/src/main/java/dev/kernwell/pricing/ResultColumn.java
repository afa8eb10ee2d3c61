package dev.kernwell.pricing;

import dev.kernwell.pricing.internal.engine.WorkerPool;
import java.util.function.Supplier;

/**
 * A column for a job's results. Clearing a long one takes about as long as a GPU takes to price it,
 * so another thread makes it while the job starts. Thread-safe.
 */
final class ResultColumn implements Supplier<double[]> {
  private static final int LONG = 1 << 17;
  private static final double[] UNMADE = {};

  private final int length;
  private volatile double[] values = UNMADE;

  private ResultColumn(int length) {
    this.length = length;
  }

  static Supplier<double[]> start(int length, WorkerPool workers) {
    ResultColumn column = new ResultColumn(length);
    if (length >= LONG && workers.threads() > 1) {
      workers.start(column::get);
    }
    return column;
  }

  /** Makes the column if no thread has begun to, so a busy pool delays no job. */
  @Override
  public double[] get() {
    if (values.length < length) {
      synchronized (this) {
        if (values.length < length) {
          values = new double[length];
        }
      }
    }
    return values;
  }
}
