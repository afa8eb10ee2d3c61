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

  /** Returns the chosen rows, in that order, at other volatilities. */
  public Rows select(int[] chosen, double[] newVolatilities) {
    return new Rows(
        chosen.length,
        select(calls, chosen),
        select(american, chosen),
        select(spots, chosen),
        select(strikes, chosen),
        select(years, chosen),
        select(rates, chosen),
        select(yields, chosen),
        newVolatilities,
        dividends.select(chosen));
  }

  private static double[] select(double[] column, int[] chosen) {
    double[] selected = new double[chosen.length];
    for (int i = 0; i < chosen.length; i++) {
      selected[i] = column[chosen[i]];
    }
    return selected;
  }

  private static boolean[] select(boolean[] column, int[] chosen) {
    boolean[] selected = new boolean[chosen.length];
    for (int i = 0; i < chosen.length; i++) {
      selected[i] = column[chosen[i]];
    }
    return selected;
  }
}
