package dev.kernwell.books;

import dev.kernwell.pricing.Book;
import dev.kernwell.pricing.Dividend;
import dev.kernwell.pricing.Rejection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows of a book file, as options to price and as they were written. Rows count from 0
 * and match those of {@link #book}; a line of an option chain gives two, the call first. Arrays are
 * the chunk's own, not copies, and have {@link #size} elements. A chunk stays valid after its
 * reader has moved on or been closed. Not thread-safe, but it may be handed from one thread to
 * another.
 */
public final class BookChunk {
  /** What a row turned out to be. */
  public enum Kind {
    /** An option with no fault so far. */
    OPTION,
    /** Shares of an underlying. */
    STOCK,
    /** Neither an option nor a mistake, such as a broker's line for cash. */
    OTHER,
    /** A row with a fault. */
    REJECTED
  }

  private record Note(Kind kind, String column, String reason) {}

  final Plan plan;
  final Rows rows;
  final boolean[] calls;
  final boolean[] american;
  final double[] spots;
  final double[] strikes;
  final double[] years;
  final double[] rates;
  final double[] yields;
  final double[] volatilities;
  final double[] quantities;

  /** These two are cut to size when first asked for. */
  double[] marketPrices;

  double[] units;

  List<String> warnings = List.of();

  /** Each row's place in {@link #rows}, times two, plus one for the second option of a line. */
  private final int[] sources;

  private final String[] underlyings;
  private final @Nullable Note[] notes;
  private final List<String> skipped = new ArrayList<>();
  private @Nullable List<List<Dividend>> dividends;
  private double @Nullable [] stockPrices;
  private int size;

  BookChunk(Plan plan, Rows rows, int lines) {
    this.plan = plan;
    this.rows = rows;
    int capacity = lines * plan.options().size();
    calls = new boolean[capacity];
    american = new boolean[capacity];
    spots = new double[capacity];
    strikes = new double[capacity];
    years = new double[capacity];
    rates = new double[capacity];
    yields = new double[capacity];
    volatilities = new double[capacity];
    marketPrices = new double[plan.quotes() ? capacity : 0];
    quantities = new double[plan.quotes() ? 0 : capacity];
    units = new double[quantities.length];
    sources = new int[capacity];
    underlyings = new String[capacity];
    notes = new Note[capacity];
  }

  int add(int sourceRow, int option, String underlying) {
    sources[size] = sourceRow * 2 + option;
    underlyings[size] = underlying;
    return size++;
  }

  void skip(int sourceRow) {
    skipped.add(Remarks.label(rows, sourceRow));
  }

  void setDividends(int row, List<Dividend> schedule) {
    if (!schedule.isEmpty()) {
      if (dividends == null) {
        dividends = new ArrayList<>(Collections.nCopies(spots.length, List.of()));
      }
      dividends.set(row, schedule);
    }
  }

  void setStockPrice(int row, double price) {
    if (stockPrices == null) {
      stockPrices = new double[spots.length];
    }
    stockPrices[row] = price;
  }

  void explain(int row, Kind kind, String column, String reason) {
    notes[row] = new Note(kind, column, reason);
    spots[row] = Double.NaN; // The pricer then leaves the row out.
  }

  void reject(int row, Field field, String reason) {
    int column = columns(row).of(field);
    explain(row, Kind.REJECTED, column < 0 ? field.label : plan.heading().name(column), reason);
  }

  int sourceRow(int row) {
    return sources[Objects.checkIndex(row, size)] / 2;
  }

  Columns columns(int row) {
    return plan.options().get(sources[row] % 2);
  }

  /** Returns the number of rows, which is 0 if every line was skipped. */
  public int size() {
    return size;
  }

  /** Returns the rows as options. A row of another {@link Kind} has a spot of NaN. */
  public Book book() {
    Book.Builder book =
        Book.builder(size)
            .calls(calls)
            .american(american)
            .spots(spots)
            .strikes(strikes)
            .years(years)
            .rates(rates)
            .yields(yields)
            .volatilities(volatilities);
    return (dividends == null ? book : book.dividends(dividends.subList(0, size))).build();
  }

  /**
   * Marks the rows of {@link #book} that the pricer refused. A row that is already no option keeps
   * its own reason.
   */
  public void reject(List<Rejection> rejections) {
    for (Rejection rejection : rejections) {
      if (kind(rejection.row()) == Kind.OPTION) {
        reject(rejection.row(), Field.named(rejection.column()), rejection.reason());
      }
    }
  }

  /**
   * Returns each option's market price, for one share and in the currency of its spot.
   *
   * @throws IllegalStateException unless the reader was built to read them
   */
  public double[] marketPrices() {
    marketPrices = trimmed(marketPrices, plan.quotes());
    return marketPrices;
  }

  /**
   * Returns the shares that each row stands for: its quantity times its multiplier.
   *
   * @throws IllegalStateException if the reader reads market prices instead
   */
  public double[] units() {
    units = trimmed(units, !plan.quotes());
    return units;
  }

  private double[] trimmed(double[] column, boolean wasRead) {
    if (!wasRead) {
      throw new IllegalStateException("A reader reads either market prices or quantities");
    }
    return column.length == size ? column : Arrays.copyOf(column, size);
  }

  /** Returns the contracts or shares held, negative for short; 1 if the book does not say. */
  public double quantity(int row) {
    return plan.quotes() ? 1 : quantities[Objects.checkIndex(row, size)];
  }

  /** Returns the spot of an option or a stock, and NaN for any other row. */
  public double spot(int row) {
    return kind(row) == Kind.STOCK && stockPrices != null ? stockPrices[row] : spots[row];
  }

  /** Returns what a row is. */
  public Kind kind(int row) {
    Note note = notes[Objects.checkIndex(row, size)];
    return note == null ? Kind.OPTION : note.kind;
  }

  /** Returns why a row has no result, or "" for an option. */
  public String reason(int row) {
    Note note = notes[Objects.checkIndex(row, size)];
    return note == null ? "" : note.reason;
  }

  /** Returns the header of a rejected row's faulty cell, or "" if no one cell is at fault. */
  public String faultyHeader(int row) {
    Note note = notes[Objects.checkIndex(row, size)];
    return note == null ? "" : note.column;
  }

  /** Returns a row's underlying in capitals, or "" if the book names none. */
  public String underlying(int row) {
    return underlyings[Objects.checkIndex(row, size)];
  }

  /** Returns the line of the file, or the row of the sheet, that a row starts on, from 1. */
  public long line(int row) {
    return rows.line(sourceRow(row));
  }

  /** Points out this chunk's first rate, yield and volatility that may lack a percent sign. */
  public List<String> warnings() {
    return warnings;
  }

  /** Names the lines that were no part of the table: totals, comments and footers. */
  public List<String> skippedLines() {
    return Collections.unmodifiableList(skipped);
  }
}
