package dev.kernwell.pricing.internal.method.lanes;

import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.EXERCISE_ROUNDING;
import static dev.kernwell.pricing.internal.method.lanes.LaneConstants.MOST_CELLS;

import dev.kernwell.pricing.internal.data.Contract;
import dev.kernwell.pricing.internal.data.Contracts;
import dev.kernwell.pricing.internal.data.Quote;
import dev.kernwell.pricing.internal.data.SpotGroups;
import dev.kernwell.pricing.internal.data.UnitPut;
import dev.kernwell.pricing.internal.math.Elementary;
import dev.kernwell.pricing.internal.math.Interpolation;
import dev.kernwell.pricing.internal.method.analytic.BesideBoundary;
import dev.kernwell.pricing.internal.method.analytic.CertainPath;

/** Reads prices at any spots from a lane that has reached today. An instance serves one thread. */
final class Readout {
  /** The nodes that a reading takes, of which the spot lies between the middle two. */
  private static final int NODES = 6;

  private final double[] values = new double[4 * MOST_CELLS + 1];
  private final double[] roots = new double[4];
  private LaneOption option = new LaneOption();
  private int top;
  private double spacing;
  private double logLowest;

  /** The lowest node that is not exercised. */
  private int firstHeld;

  void load(Lane lane) {
    LaneGrid grid = lane.grid;
    option = lane.option;
    top = grid.top;
    spacing = grid.spacing;
    logLowest = Elementary.log(grid.lowest);
    for (int node = 0; node <= top; node++) {
      values[node] = grid.get(node);
    }
    firstHeld = 0;
    double x = grid.lowest;
    while (lane.isEarly() && firstHeld <= top && isExercised(values[firstHeld], x)) {
      firstHeld++;
      x *= 1 + grid.growth;
    }
    for (int i = 0;
        firstHeld > 0 && i < roots.length && firstHeld + i <= top;
        i++, x *= 1 + grid.growth) {
      roots[i] = Math.sqrt(Math.max(values[firstHeld + i] - (1 - x), 0));
    }
  }

  private boolean isExercised(double value, double x) {
    return option.earned(0) > option.forgone(0) * x
        && value - (1 - x) < EXERCISE_ROUNDING * (1 - x);
  }

  /** Returns a row's price at some multiple of its spot. */
  double price(Contracts block, int row, double factor) {
    double spot = block.spots()[row] * factor;
    double strike = block.strikes()[row];
    double price = priceAt(spot, strike, position(Elementary.log(spot / strike)));
    return Double.isNaN(price) ? quotedPrice(block, row, spot) : price;
  }

  /** Sets a row's prices at every spot of its group. */
  void prices(Contracts block, int row, SpotGroups groups) {
    int origin = block.origin(row);
    if (groups.groupSize() == 1) {
      groups.setPrice(origin, 0, price(block, row, groups.factor(origin, 0)));
      return;
    }
    double strike = block.strikes()[row];
    double own = position(Elementary.log(block.spots()[row] / strike));
    double perLog = (option.call ? -1 : 1) / spacing;
    for (int i = 0; i < groups.groupSize(); i++) {
      double spot = block.spots()[row] * groups.factor(origin, i);
      double price = priceAt(spot, strike, own + perLog * groups.logFactor(origin, i));
      groups.setPrice(origin, i, Double.isNaN(price) ? quotedPrice(block, row, spot) : price);
    }
  }

  /**
   * Returns the price at a position among the nodes, or NaN under the grid or beside the boundary.
   */
  private double priceAt(double spot, double strike, double position) {
    if (position > top) {
      return 0;
    }
    int below = (int) position;
    double payoff = option.call ? spot - strike : strike - spot;
    if (position >= 0 && (firstHeld == 0 || below - 2 >= firstHeld)) {
      int first = firstNode(below);
      double value =
          Interpolation.quinticValue(values, first, position - first)
              * (option.call ? spot : strike);
      double floor = option.american && payoff > 0 ? payoff : 0;
      return value < floor ? floor : value;
    }
    return position >= 0 && below + 1 < firstHeld ? payoff : Double.NaN;
  }

  private double quotedPrice(Contracts block, int row, double spot) {
    return quote(block.get(row).with(spot, option.rate, option.volatility)).price();
  }

  /** Returns the price that {@link #price} gives, with its delta and gamma. */
  Quote quote(Contract contract) {
    double logMoneyness = Elementary.log(contract.spot() / contract.strike());
    double position = position(logMoneyness);
    if (!(position >= 0 && position <= top)) {
      return CertainPath.quote(contract);
    }
    int below = (int) position;
    Interpolation put;
    if (firstHeld == 0 || below - 2 >= firstHeld) {
      int first = firstNode(below);
      Interpolation fit = Interpolation.quintic(values, first, position - first);
      put =
          new Interpolation(
              Interpolation.quinticValue(values, first, position - first),
              fit.slope() / spacing,
              fit.curvature() / (spacing * spacing));
    } else if (below + 1 < firstHeld || firstHeld + roots.length > top) {
      put = null;
    } else {
      UnitPut today =
          new UnitPut(
              1, option.call ? -logMoneyness : logMoneyness, option.earned(0), option.forgone(0));
      Interpolation root =
          Interpolation.cubic(roots[0], roots[1], roots[2], roots[3], position - firstHeld);
      // A first node that is held only by the lattice's error bends the cubic up again beyond it.
      boolean turned = position < firstHeld && root.slope() <= 0;
      put = turned ? null : BesideBoundary.of(root, spacing, today, option.volatility);
    }
    return put == null
        ? Quote.exercise(contract)
        : Quote.ofUnitPut(contract, put.value(), put.slope(), put.curvature())
            .atLeast(contract.floor());
  }

  private double position(double logMoneyness) {
    return ((option.call ? -logMoneyness : logMoneyness) - logLowest) / spacing;
  }

  private int firstNode(int below) {
    return Math.min(Math.max(below - 2, 0), top + 1 - NODES);
  }
}
