package dev.kernwell.spark;

import dev.kernwell.pricing.Book;
import dev.kernwell.pricing.Dividend;
import dev.kernwell.pricing.Rejection;
import dev.kernwell.spark.Cells.BadCell;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Consecutive rows of a partition, as columns to price and as they came. For one thread. */
final class Batch {
  private static final double MAX_MULTIPLIER = 1e15;

  /** Cuts a partition into batches. */
  record Reader(BookSchema schema, Cells cells, int batchRows) implements Serializable {
    Batch next(Iterator<Row> partition) {
      List<Row> rows = new ArrayList<>();
      while (rows.size() < batchRows && partition.hasNext()) {
        rows.add(partition.next());
      }
      return new Batch(schema, cells, rows);
    }
  }

  final double[] marketPrices;

  /** The shares that each row stands for. */
  final double[] units;

  private final BookSchema schema;
  private final Cells cells;
  private final List<Row> rows;
  private final boolean[] calls;
  private final boolean[] american;
  private final double[] spots;
  private final double[] strikes;
  private final double[] years;
  private final double[] rates;
  private final double[] yields;
  private final double[] volatilities;
  private final List<List<Dividend>> dividends;
  private final @Nullable String[] errors;

  /** The options on one stock share a schedule, which is slow to read. */
  private final Map<Object, List<Dividend>> schedules = new HashMap<>();

  private Batch(BookSchema schema, Cells cells, List<Row> rows) {
    this.schema = schema;
    this.cells = cells;
    this.rows = rows;
    int size = rows.size();
    calls = new boolean[size];
    american = new boolean[size];
    spots = new double[size];
    strikes = new double[size];
    years = new double[size];
    rates = new double[size];
    yields = new double[size];
    volatilities = new double[size];
    marketPrices = new double[size];
    units = new double[size];
    dividends = new ArrayList<>(Collections.nCopies(size, List.of()));
    errors = new String[size];
    for (int i = 0; i < size; i++) {
      try {
        read(i, rows.get(i));
      } catch (BadCell bad) {
        errors[i] = bad.getMessage();
        spots[i] = Double.NaN; // The pricer then leaves the row out.
      }
    }
  }

  private void read(int i, Row row) throws BadCell {
    calls[i] = Cells.choice(Input.TYPE, required(row, Input.TYPE), "call", "put");
    Object exercise = schema.cell(row, Input.EXERCISE);
    american[i] =
        exercise == null || Cells.choice(Input.EXERCISE, exercise, "american", "european");
    spots[i] = number(row, Input.SPOT);
    strikes[i] = number(row, Input.STRIKE);
    years[i] = cells.yearsToExpiry(required(row, Input.EXPIRY));
    rates[i] = Cells.perYear(Input.RATE, required(row, Input.RATE));
    Object yield = schema.cell(row, Input.YIELD);
    yields[i] = yield == null ? 0 : Cells.perYear(Input.YIELD, yield);
    Object schedule = schema.cell(row, Input.DIVIDENDS);
    if (schedule != null) {
      dividends.set(i, schedule(schedule));
    }
    if (schema.has(Input.MARKET_PRICE)) {
      marketPrices[i] = number(row, Input.MARKET_PRICE);
    } else {
      volatilities[i] = Cells.perYear(Input.VOLATILITY, required(row, Input.VOLATILITY));
    }
    units[i] = (schema.has(Input.QUANTITY) ? number(row, Input.QUANTITY) : 1) * multiplier(row);
  }

  private List<Dividend> schedule(Object cell) throws BadCell {
    List<Dividend> schedule = schedules.get(cell);
    if (schedule == null) {
      schedule = cells.dividends(cell);
      schedules.put(cell, schedule);
    }
    return schedule;
  }

  private double multiplier(Row row) throws BadCell {
    Object cell = schema.cell(row, Input.MULTIPLIER);
    if (cell == null) {
      return 1;
    }
    double multiplier = Cells.number(Input.MULTIPLIER, cell);
    if (multiplier <= 0 || multiplier > MAX_MULTIPLIER) {
      throw new BadCell(Input.MULTIPLIER, cell, "must be above 0 and at most 1e15");
    }
    return multiplier;
  }

  private double number(Row row, Input input) throws BadCell {
    return Cells.number(input, required(row, input));
  }

  private Object required(Row row, Input input) throws BadCell {
    Object cell = schema.cell(row, input);
    if (cell == null) {
      throw new BadCell(input.label + " is missing");
    }
    return cell;
  }

  int size() {
    return rows.size();
  }

  Book book() {
    return Book.builder(size())
        .calls(calls)
        .american(american)
        .spots(spots)
        .strikes(strikes)
        .years(years)
        .rates(rates)
        .yields(yields)
        .volatilities(volatilities)
        .dividends(dividends)
        .build();
  }

  /** Marks the rows that the pricer refused. One that could not be read keeps that reason. */
  void reject(List<Rejection> rejections) {
    for (Rejection rejection : rejections) {
      if (errors[rejection.row()] == null) {
        String reason = rejection.reason();
        errors[rejection.row()] =
            reason.startsWith(rejection.column()) ? reason : rejection.column() + ": " + reason;
      }
    }
  }

  /** Returns the reasons of the rejected rows. */
  List<String> errors() {
    return Arrays.stream(errors).filter(Objects::nonNull).toList();
  }

  /** Returns a row as it came, followed by its element of each result and by its error. */
  Row withResults(int i, List<double[]> results, StructType output) {
    Row row = rows.get(i);
    int width = row.length();
    @Nullable Object[] values = new Object[width + results.size() + 1];
    for (int column = 0; column < width; column++) {
      values[column] = row.get(column);
    }
    for (int column = 0; column < results.size() && errors[i] == null; column++) {
      values[width + column] = results.get(column)[i] + 0.0; // Adding 0 clears -0.
    }
    values[values.length - 1] = errors[i];
    // An RDD or a typed step that follows gets this very object, and may look up cells by name.
    return new GenericRowWithSchema(values, output);
  }
}
