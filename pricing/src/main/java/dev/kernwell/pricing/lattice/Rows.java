package dev.kernwell.pricing.lattice;

/** A book as primitive columns. The arrays may be longer than {@code size}. */
@SuppressWarnings("ArrayRecordComponent") // Shared columns are the point; never compared.
public record Rows(
    int size,
    boolean[] calls,
    boolean[] american,
    double[] spots,
    double[] strikes,
    double[] years,
    double[] rates,
    double[] yields,
    double[] volatilities,
    Dividends dividends) {

  /** Returns the first {@code count} chosen rows, in that order, at other volatilities. */
  public Rows select(int[] chosen, int count, double[] newVolatilities) {
    return new Rows(
        count,
        select(calls, chosen, count),
        select(american, chosen, count),
        select(spots, chosen, count),
        select(strikes, chosen, count),
        select(years, chosen, count),
        select(rates, chosen, count),
        select(yields, chosen, count),
        newVolatilities,
        dividends.select(chosen, count));
  }

  private static double[] select(double[] column, int[] chosen, int count) {
    double[] selected = new double[count];
    for (int i = 0; i < count; i++) {
      selected[i] = column[chosen[i]];
    }
    return selected;
  }

  private static boolean[] select(boolean[] column, int[] chosen, int count) {
    boolean[] selected = new boolean[count];
    for (int i = 0; i < count; i++) {
      selected[i] = column[chosen[i]];
    }
    return selected;
  }
}
