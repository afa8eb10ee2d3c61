package dev.kernwell.pricing;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One underlying's shifts, as columns with an element for each scenario. A column has NaN where it
 * sets nothing, and may end early. Nothing changes these once they are in a set.
 */
final class Moves implements Serializable {
  private static final long serialVersionUID = 1;

  /** Names a column. One with no term is for all expiries. */
  record Key(Shift shift, @Nullable Term term) implements Serializable {}

  static final Key SPOTS = new Key(Shift.SPOT, null);
  static final Key VOLATILITIES = new Key(Shift.VOLATILITY, null);

  private final HashMap<Key, double[]> columns = new HashMap<>();

  static double at(double @Nullable [] column, int scenario) {
    return column != null && scenario < column.length ? column[scenario] : Double.NaN;
  }

  Set<Key> keys() {
    return columns.keySet();
  }

  double @Nullable [] column(Key key) {
    return columns.get(key);
  }

  void put(Key key, double[] column) {
    columns.put(key, column);
  }

  /** Sets one shift, and returns false if it had been set. */
  boolean set(Key key, int scenario, double size) {
    double[] column = columns.getOrDefault(key, new double[0]);
    if (scenario >= column.length) {
      int filled = column.length;
      column = Arrays.copyOf(column, scenario + scenario / 4 + 1);
      Arrays.fill(column, filled, column.length, Double.NaN);
      columns.put(key, column);
    }
    boolean unset = Double.isNaN(column[scenario]);
    column[scenario] = unset ? size + 0.0 : column[scenario];
    return unset;
  }

  /** Returns a copy with only the scenarios from {@code from} up to {@code to}. */
  Moves part(int from, int to) {
    Moves part = new Moves();
    columns.forEach(
        (key, column) ->
            part.put(
                key,
                Arrays.copyOfRange(
                    column, Math.min(from, column.length), Math.min(to, column.length))));
    return part;
  }

  /**
   * Writes the shifts that these moves set for an option over those in an array. An expiry's own
   * shift wins over a curve, and a curve over the shift of all expiries.
   */
  void apply(Shift shift, double years, @Nullable Term expiry, int[] scenarios, double[] into) {
    overwrite(columns.get(new Key(shift, null)), scenarios, into);
    TreeMap<Double, double[]> curve = new TreeMap<>();
    columns.forEach(
        (key, column) -> {
          if (key.shift == shift && key.term instanceof Term.Tenor(double tenor)) {
            curve.put(tenor, column);
          }
        });
    if (!curve.isEmpty()) {
      interpolate(curve, years, scenarios, into);
    }
    if (expiry != null) {
      overwrite(columns.get(new Key(shift, expiry)), scenarios, into);
    }
  }

  private static void overwrite(double @Nullable [] column, int[] scenarios, double[] into) {
    for (int i = 0; column != null && i < scenarios.length; i++) {
      double size = at(column, scenarios[i]);
      into[i] = Double.isNaN(size) ? into[i] : size;
    }
  }

  /** Each scenario may have its own points, so each looks for its own neighbours. */
  private static void interpolate(
      NavigableMap<Double, double[]> curve, double years, int[] scenarios, double[] into) {
    double[] tenors = curve.keySet().stream().mapToDouble(tenor -> tenor).toArray();
    double[][] points = curve.values().toArray(double[][]::new);
    int firstLater = curve.headMap(years, true).size();
    for (int i = 0; i < scenarios.length; i++) {
      int before = firstLater - 1;
      while (before >= 0 && Double.isNaN(at(points[before], scenarios[i]))) {
        before--;
      }
      int after = firstLater;
      while (after < points.length && Double.isNaN(at(points[after], scenarios[i]))) {
        after++;
      }
      if (before >= 0 && after < points.length) {
        double low = points[before][scenarios[i]];
        double share = (years - tenors[before]) / (tenors[after] - tenors[before]);
        into[i] = low + share * (points[after][scenarios[i]] - low);
      } else if (before >= 0 || after < points.length) {
        into[i] = points[before >= 0 ? before : after][scenarios[i]];
      }
    }
  }

  boolean has(Shift shift) {
    return columns.keySet().stream().anyMatch(key -> key.shift == shift);
  }

  /** Tells whether these move anything in a scenario. */
  boolean movesIn(int scenario) {
    for (double[] column : columns.values()) {
      if (Math.abs(at(column, scenario)) > 0) {
        return true;
      }
    }
    return false;
  }

  void addColumnsBesideSpots(List<double[]> all) {
    columns.forEach(
        (key, column) -> {
          if (key.shift != Shift.SPOT) {
            all.add(column);
          }
        });
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Moves that && keys().equals(that.keys()))) {
      return false;
    }
    for (Map.Entry<Key, double[]> own : columns.entrySet()) {
      if (!Arrays.equals(own.getValue(), that.columns.get(own.getKey()))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    return keys().hashCode();
  }
}
