package dev.kernwell.pricing.internal.data;

import dev.kernwell.pricing.internal.math.Elementary;
import java.util.Arrays;

/**
 * The spots at which each row of a block is wanted, and room for the prices there. A row is known
 * by its {@link Contracts#origin}. One thread fills the same instance again and again.
 */
public final class SpotGroups {
  private double[] factors = {};

  /** The logs of the factors, which every row of a group would otherwise work out again. */
  private double[] logs = {};

  private int[] firsts = {};
  private double[] prices = {};
  private int groupSize;
  private Shifts.SpotRange reach = new Shifts.SpotRange(1, 1);

  /**
   * Starts on so many rows, each of which is wanted at some shifts' spots, at first the leading
   * ones.
   */
  @SuppressWarnings("ReferenceEquality") // Shifts never change their arrays.
  public void reset(Shifts shifts, int spots, int rows) {
    if (spots > 1 && (factors != shifts.spotFactors() || groupSize == 1)) {
      logs = new double[shifts.count()];
      Arrays.setAll(logs, shift -> Elementary.log(shifts.spotFactors()[shift]));
    }
    factors = shifts.spotFactors();
    groupSize = spots;
    reach = shifts.reach();
    firsts = firsts.length < rows ? new int[rows] : firsts;
    prices = prices.length < rows * groupSize ? new double[rows * groupSize] : prices;
    // A price that no calculator sets must fail the job, and not be an earlier row's.
    Arrays.fill(prices, 0, rows * groupSize, Double.NaN);
  }

  /** Says which shift a row's group starts at. */
  public void setFirstShift(int row, int shift) {
    firsts[row] = shift;
  }

  /** Returns how many spots each row is wanted at. */
  public int groupSize() {
    return groupSize;
  }

  /** Returns the factors of the spot that one solve of a row must serve. */
  public Shifts.SpotRange reach(int row) {
    return groupSize > 1 ? reach : new Shifts.SpotRange(factor(row, 0), factor(row, 0));
  }

  /** Returns what a row's spot is multiplied by for one of them. */
  public double factor(int row, int index) {
    return factors[firsts[row] + index];
  }

  /** Returns the log of that, in a group of several. */
  public double logFactor(int row, int index) {
    return logs[firsts[row] + index];
  }

  /** Returns a row's price at one of them. */
  public double price(int row, int index) {
    return prices[row * groupSize + index];
  }

  /** Sets that price. */
  public void setPrice(int row, int index, double price) {
    prices[row * groupSize + index] = price;
  }

  /** Sets all of a row's prices to 0. */
  public void setWorthless(int row) {
    Arrays.fill(prices, row * groupSize, (row + 1) * groupSize, 0);
  }
}
