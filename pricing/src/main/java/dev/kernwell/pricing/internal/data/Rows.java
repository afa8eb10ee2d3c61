package dev.kernwell.pricing.internal.data;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A book as {@linkplain Column columns}, which may be longer than its size. Immutable. */
@SuppressWarnings("EnumOrdinal") // The index never leaves this class.
public final class Rows {
  private final int size;
  private final @Nullable Values[] columns;

  /** What each row shares with others on its underlying, or null if no row has any of it. */
  private final CarryTerms @Nullable [] carries;

  private Rows(int size, @Nullable Values[] columns, CarryTerms @Nullable [] carries) {
    this.size = size;
    this.columns = columns;
    this.carries = carries;
  }

  /** Returns rows that have only the optional columns, each at its fallback. */
  public static Rows of(int size) {
    @Nullable Values[] columns = new Values[Column.values().length];
    for (Column column : Column.values()) {
      Double fallback = column.fallback();
      columns[column.ordinal()] = fallback == null ? null : new Values.Constant(fallback);
    }
    return new Rows(size, columns, null);
  }

  /** Returns these rows with one column replaced. */
  public Rows with(Column column, Values values) {
    @Nullable Values[] changed = columns.clone();
    changed[column.ordinal()] = values;
    return new Rows(size, changed, carries);
  }

  /** Returns these rows with other dividends and curves, which are asked for row by row. */
  public Rows withCarries(IntFunction<CarryTerms> ofRow) {
    CarryTerms[] all = new CarryTerms[size];
    Arrays.setAll(all, ofRow);
    return new Rows(size, columns, Stream.of(all).allMatch(CarryTerms.NONE::equals) ? null : all);
  }

  /**
   * Returns these rows with numbers that no caller can change. Work that reads a row twice needs
   * that, or it might check one value and price another.
   */
  public Rows frozen() {
    Rows frozen = this;
    for (Column column : Column.of(Column.Shape.NUMBER)) {
      if (has(column) && !(get(column) instanceof Values.Constant)) {
        frozen = frozen.with(column, new Values.Numbers(get(column).copy(0, size)));
      }
    }
    return frozen;
  }

  /** Returns a copy of some rows, in this order. */
  public Rows select(int[] chosen) {
    Rows selected =
        new Rows(
            chosen.length,
            columns,
            carries == null
                ? null
                : IntStream.of(chosen).mapToObj(this::carry).toArray(CarryTerms[]::new));
    for (Column column : Column.values()) {
      Values values = columns[column.ordinal()];
      if (values instanceof Values.Flags(boolean[] all)) {
        boolean[] flags = new boolean[chosen.length];
        for (int i = 0; i < flags.length; i++) {
          flags[i] = all[chosen[i]];
        }
        selected = selected.with(column, new Values.Flags(flags));
      } else if (values != null && !(values instanceof Values.Constant)) {
        double[] numbers = new double[chosen.length];
        for (int i = 0; i < numbers.length; i++) {
          numbers[i] = values.get(chosen[i]);
        }
        selected = selected.with(column, new Values.Numbers(numbers));
      }
    }
    return selected;
  }

  /** Returns the number of rows. */
  public int size() {
    return size;
  }

  /** Returns whether a column has values, its own or its fallback. */
  public boolean has(Column column) {
    return columns[column.ordinal()] != null;
  }

  /** Returns a column of numbers or flags. */
  public Values get(Column column) {
    return Objects.requireNonNull(columns[column.ordinal()]);
  }

  /** Returns whether any row has dividends or curves. */
  public boolean hasCarries() {
    return carries != null;
  }

  /** Returns a row's dividends and curves. */
  public CarryTerms carry(int row) {
    return carries == null ? CarryTerms.NONE : carries[row];
  }

  /** Returns a row's whole schedule of dividends, with those outside its life. */
  public Dividends dividends(int row) {
    return carry(row).dividends();
  }

  /**
   * Returns these rows as they will stand some years from now. Expiries and dividends come nearer,
   * and a row on a curve is left with the forward rates from then on.
   */
  public Rows later(double elapsed) {
    if (elapsed == 0) {
      return this;
    }
    double[] years = get(Column.YEARS).copy(0, size);
    double[] rates = get(Column.RATE).copy(0, size);
    double[] yields = get(Column.YIELD).copy(0, size);
    for (int row = 0; row < size; row++) {
      double left = Math.max(years[row] - elapsed, 0);
      ForwardRates curve = carry(row).forwards();
      if (left > 0 && curve.countUntil(years[row]) > 1) {
        rates[row] +=
            (curve.rateShift(0, elapsed) - curve.rateShift(0, years[row])) * elapsed / left;
        yields[row] +=
            (curve.yieldShift(0, elapsed) - curve.yieldShift(0, years[row])) * elapsed / left;
      }
      years[row] = left;
    }
    Rows moved =
        with(Column.YEARS, new Values.Numbers(years))
            .with(Column.RATE, new Values.Numbers(rates))
            .with(Column.YIELD, new Values.Numbers(yields));
    Map<CarryTerms, CarryTerms> shared = new HashMap<>();
    return carries == null
        ? moved
        : moved.withCarries(
            row -> shared.computeIfAbsent(carry(row), carry -> carry.later(elapsed)));
  }
}
