package dev.kernwell.pricing.internal.data;

import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** A schedule of cash dividends in order of time, which any number of rows may share. Immutable. */
public final class Dividends {
  /** The schedule of a stock that pays none. */
  public static final Dividends NONE = new Dividends(new double[0], new double[0]);

  private final double[] years;
  private final double[] amounts;
  private final int daysToWeekday;
  private final int firstComing;
  private final @Nullable Fault fault;

  /** Takes ownership of the arrays, which must be in order of time. Tomorrow is a weekday. */
  public Dividends(double[] years, double[] amounts) {
    this(years, amounts, 1);
  }

  /** Does the same where the next weekday is so many days away. */
  public Dividends(double[] years, double[] amounts, int daysToWeekday) {
    this.daysToWeekday = daysToWeekday;
    this.years = years;
    this.amounts = amounts;
    fault = Limits.checkDividends(years, amounts);
    firstComing = firstAfter(0);
  }

  /** Returns the number of dividends. */
  public int count() {
    return years.length;
  }

  /** Returns the time to a dividend's ex-date. */
  public double years(int index) {
    return years[index];
  }

  /** Returns the cash of a dividend. */
  public double amount(int index) {
    return amounts[index];
  }

  /** Returns why no row can be priced with this schedule, or null if it is within the limits. */
  public @Nullable Fault fault() {
    return fault;
  }

  /** Returns the index of the first dividend after a time, or the count if there is none. */
  private int firstAfter(double time) {
    // Often the last dividend comes before the option expires, and no search is needed.
    if (years.length == 0 || years[years.length - 1] <= time) {
      return years.length;
    }
    int low = 0;
    int high = years.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (years[middle] <= time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Returns the days from today to the next weekday. */
  public int daysToWeekday() {
    return daysToWeekday;
  }

  /** Returns whether an ex-date at this time comes no later than the next weekday. */
  public boolean isByNextWeekday(double time) {
    return time * 365 < daysToWeekday + 1e-3;
  }

  /** Returns how many dividends come after now and by some time. */
  public int countBy(double time) {
    return Math.max(firstAfter(time) - firstComing, 0);
  }

  /** Returns the index of the first dividend after now. */
  public int firstComing() {
    return firstComing;
  }

  /** Returns the cash that a share is paid from now up to a time. */
  public double paidBy(double time) {
    double paid = 0;
    for (int i = firstComing; i < years.length && years[i] <= time; i++) {
      paid += amounts[i];
    }
    return paid;
  }

  /** Returns this schedule as it will stand some years from now. */
  Dividends later(double elapsed) {
    return count() == 0
        ? this
        : new Dividends(DoubleStream.of(years).map(time -> time - elapsed).toArray(), amounts);
  }
}
