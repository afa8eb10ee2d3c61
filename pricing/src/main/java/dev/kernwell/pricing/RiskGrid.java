package dev.kernwell.pricing;

import dev.kernwell.reduce.ExactSum;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The value of some positions now and under each of some {@link Scenarios}, in the currency of
 * their spots. Totals are exact sums, so grids of parts add up to the same bits in any order.
 * Immutable.
 */
public final class RiskGrid implements Serializable {
  private static final long serialVersionUID = 1;

  private final Scenarios scenarios;
  private final ExactSum base;
  private final ExactSum[] totals;
  private final transient @Nullable List<Rejection> rejections;

  RiskGrid(Scenarios scenarios, ExactSum base, ExactSum[] totals, List<Rejection> rejections) {
    this.scenarios = scenarios;
    this.base = base;
    this.totals = totals;
    this.rejections = List.copyOf(rejections);
  }

  /** Returns the grid of no positions, to add others to. */
  public static RiskGrid empty(Scenarios scenarios) {
    ExactSum[] totals = new ExactSum[scenarios.count()];
    Arrays.fill(totals, new ExactSum());
    return new RiskGrid(scenarios, new ExactSum(), totals, List.of());
  }

  /**
   * Returns the grid of these positions and another grid's.
   *
   * @throws IllegalArgumentException if the two have different scenarios
   */
  public RiskGrid plus(RiskGrid other) {
    if (!scenarios.equals(other.scenarios)) {
      throw new IllegalArgumentException("Only grids of the same scenarios can be added");
    }
    ExactSum[] sums = new ExactSum[totals.length];
    Arrays.setAll(sums, i -> totals[i].copy().add(other.totals[i]));
    return new RiskGrid(scenarios, base.copy().add(other.base), sums, List.of());
  }

  /**
   * Returns the grid of these positions and some stock, which counts at its shifted spot.
   *
   * @param shares held at each spot; negative for short
   * @throws IllegalArgumentException if the arrays differ in length
   */
  public RiskGrid plusStock(double[] spots, double[] shares) {
    if (spots.length != shares.length) {
      throw new IllegalArgumentException(
          "There are " + spots.length + " spots for " + shares.length + " numbers of shares");
    }
    double[] spotShifts = scenarios.spotShifts();
    ExactSum[] sums = new ExactSum[totals.length];
    int perSpotShift = sums.length / spotShifts.length;
    for (int i = 0; i < spotShifts.length; i++) {
      Arrays.fill(
          sums, i * perSpotShift, (i + 1) * perSpotShift, stock(spots, shares, spotShifts[i]));
    }
    return plus(new RiskGrid(scenarios, stock(spots, shares, 0), sums, List.of()));
  }

  private static ExactSum stock(double[] spots, double[] shares, double shift) {
    ExactSum sum = new ExactSum();
    for (int i = 0; i < spots.length; i++) {
      sum.add(shares[i] * (spots[i] * (1 + shift)));
    }
    return sum;
  }

  /** Returns the scenarios, whose shifts the indices of this grid refer to. */
  public Scenarios scenarios() {
    return scenarios;
  }

  /** Returns the value now, with no shift. */
  public double baseValue() {
    return base.doubleValue();
  }

  /** Returns the value under one scenario. */
  public double value(int spotIndex, int volatilityIndex) {
    return totals[scenarios.index(spotIndex, volatilityIndex)].doubleValue();
  }

  /** Returns the profit, or as a negative number the loss, under one scenario. */
  public double pnl(int spotIndex, int volatilityIndex) {
    return value(spotIndex, volatilityIndex) - baseValue();
  }

  /**
   * Returns the rows that every total leaves out. Row numbers belong to one book, so only the grid
   * that {@link Pricer#risk} returned has them: a sum of grids or a deserialised one has none.
   */
  public List<Rejection> rejections() {
    return rejections == null ? List.of() : rejections;
  }
}
