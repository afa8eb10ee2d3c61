package dev.kernwell.pricing;

import dev.kernwell.pricing.lattice.Dividends;
import dev.kernwell.pricing.lattice.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Many options as primitive columns, in the units of {@link Option}. Any thread may use a book. It
 * may hold invalid rows: a pricer rejects those one by one and prices the rest.
 */
public final class Book {
  private final Rows rows;

  private Book(Rows rows) {
    this.rows = rows;
  }

  /** Returns a book of these options. */
  public static Book of(Option... options) {
    return of(Arrays.asList(options));
  }

  /** Returns a book of these options. */
  public static Book of(List<Option> options) {
    List<Option> all = List.copyOf(options);
    boolean[] calls = new boolean[all.size()];
    boolean[] american = new boolean[all.size()];
    for (int row = 0; row < all.size(); row++) {
      calls[row] = all.get(row).type() == OptionType.CALL;
      american[row] = all.get(row).exercise() == Exercise.AMERICAN;
    }
    return builder(all.size())
        .calls(calls)
        .american(american)
        .spots(all.stream().mapToDouble(Option::spot).toArray())
        .strikes(all.stream().mapToDouble(Option::strike).toArray())
        .years(all.stream().mapToDouble(Option::years).toArray())
        .rates(all.stream().mapToDouble(Option::rate).toArray())
        .yields(all.stream().mapToDouble(Option::yield).toArray())
        .volatilities(all.stream().mapToDouble(Option::volatility).toArray())
        .dividends(all.stream().map(Option::dividends).toList())
        .build();
  }

  /** Starts a book of {@code size} rows over the caller's arrays: the quick way for millions. */
  public static Builder builder(int size) {
    if (size < 0) {
      throw new IllegalArgumentException("A book's size must not be negative, but is " + size);
    }
    return new Builder(size);
  }

  /** Returns the number of rows. */
  public int size() {
    return rows.size();
  }

  /** Returns one row as an option, with its dividends in order of time and none of zero. */
  public Option option(int row) {
    Objects.checkIndex(row, size());
    Option.Builder option =
        Option.builder(
                rows.calls()[row] ? OptionType.CALL : OptionType.PUT,
                rows.american()[row] ? Exercise.AMERICAN : Exercise.EUROPEAN)
            .spot(rows.spots()[row])
            .strike(rows.strikes()[row])
            .years(rows.years()[row])
            .rate(rows.rates()[row])
            .yield(rows.yields()[row])
            .volatility(rows.volatilities()[row]);
    Dividends dividends = rows.dividends();
    for (int i = dividends.start(row); i < dividends.start(row + 1); i++) {
      option.dividend(dividends.years()[i], dividends.amounts()[i]);
    }
    return option.build();
  }

  Rows rows() {
    return rows;
  }

  /**
   * Collects the columns of a book. An array is not copied and may be longer than the book, so
   * leave it unchanged while the book is being priced. Not thread-safe.
   */
  public static final class Builder {
    private final int size;
    private boolean @Nullable [] calls;
    private boolean @Nullable [] american;
    private double @Nullable [] spots;
    private double @Nullable [] strikes;
    private double @Nullable [] years;
    private double @Nullable [] rates;
    private double @Nullable [] yields;
    private double @Nullable [] volatilities;
    private Dividends dividends = Dividends.NONE;

    private Builder(int size) {
      this.size = size;
    }

    /** Sets which rows are calls; the others are puts. This or {@link #type} is required. */
    public Builder calls(boolean[] calls) {
      checkLength(calls.length, "calls");
      this.calls = calls;
      return this;
    }

    /** Makes every row a call, or every row a put. */
    public Builder type(OptionType type) {
      return calls(filled(Objects.requireNonNull(type, "type") == OptionType.CALL));
    }

    /** Sets which rows are American; the others are European. All are American by default. */
    public Builder american(boolean[] american) {
      checkLength(american.length, "american");
      this.american = american;
      return this;
    }

    /** Gives every row the same exercise style. */
    public Builder exercise(Exercise exercise) {
      return american(filled(Objects.requireNonNull(exercise, "exercise") == Exercise.AMERICAN));
    }

    /** Sets the stock prices. Required. */
    public Builder spots(double[] spots) {
      this.spots = checked(spots, "spots");
      return this;
    }

    /** Gives every row the same stock price. */
    public Builder spots(double spot) {
      return spots(filled(spot));
    }

    /** Sets the strikes. Required. */
    public Builder strikes(double[] strikes) {
      this.strikes = checked(strikes, "strikes");
      return this;
    }

    /** Gives every row the same strike. */
    public Builder strikes(double strike) {
      return strikes(filled(strike));
    }

    /** Sets the times to expiry in years. Required. */
    public Builder years(double[] years) {
      this.years = checked(years, "years");
      return this;
    }

    /** Gives every row the same time to expiry. */
    public Builder years(double years) {
      return years(filled(years));
    }

    /** Sets the continuous rates per year. Required. */
    public Builder rates(double[] rates) {
      this.rates = checked(rates, "rates");
      return this;
    }

    /** Gives every row the same rate. */
    public Builder rates(double rate) {
      return rates(filled(rate));
    }

    /** Sets the continuous yields per year; 0 by default. */
    public Builder yields(double[] yields) {
      this.yields = checked(yields, "yields");
      return this;
    }

    /** Gives every row the same yield. */
    public Builder yields(double yield) {
      return yields(filled(yield));
    }

    /** Sets the volatilities per year. Needed for all but implied volatility. */
    public Builder volatilities(double[] volatilities) {
      this.volatilities = checked(volatilities, "volatilities");
      return this;
    }

    /** Gives every row the same volatility. */
    public Builder volatilities(double volatility) {
      return volatilities(filled(volatility));
    }

    /** Copies each row's cash dividends, which may be in any order; none by default. */
    public Builder dividends(List<List<Dividend>> dividendsByRow) {
      checkLength(dividendsByRow.size(), "dividends");
      int[] starts = new int[size + 1];
      List<Dividend> packed = new ArrayList<>();
      int row = 0;
      for (List<Dividend> ofRow : dividendsByRow.subList(0, size)) {
        for (Dividend dividend : ofRow) {
          if (dividend.amount() != 0) {
            packed.add(dividend);
          }
        }
        if (ofRow.size() > 1) {
          packed
              .subList(starts[row], packed.size())
              .sort(Comparator.comparingDouble(Dividend::years));
        }
        starts[++row] = packed.size();
      }
      dividends =
          new Dividends(
              starts,
              packed.stream().mapToDouble(Dividend::years).toArray(),
              packed.stream().mapToDouble(Dividend::amount).toArray());
      return this;
    }

    /**
     * Returns the book.
     *
     * @throws IllegalStateException if a required column is missing
     */
    public Book build() {
      return new Book(
          new Rows(
              size,
              required(calls, "calls(…) or type"),
              american == null ? filled(true) : american,
              required(spots, "spots"),
              required(strikes, "strikes"),
              required(years, "years"),
              required(rates, "rates"),
              yields == null ? new double[size] : yields,
              volatilities == null ? filled(Double.NaN) : volatilities,
              dividends));
    }

    private static <T> T required(@Nullable T column, String name) {
      if (column == null) {
        throw new IllegalStateException("The book needs " + name + "(…) before build()");
      }
      return column;
    }

    private double[] checked(double[] column, String name) {
      checkLength(column.length, name);
      return column;
    }

    private void checkLength(int length, String name) {
      if (length < size) {
        throw new IllegalArgumentException(
            name + " has " + length + " values, but the book has " + size + " rows");
      }
    }

    private double[] filled(double value) {
      double[] column = new double[size];
      Arrays.fill(column, value);
      return column;
    }

    private boolean[] filled(boolean value) {
      boolean[] column = new boolean[size];
      Arrays.fill(column, value);
      return column;
    }
  }
}
