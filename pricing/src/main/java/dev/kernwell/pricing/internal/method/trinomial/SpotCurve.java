package dev.kernwell.pricing.internal.method.trinomial;

import dev.kernwell.pricing.internal.data.Contract;
import dev.kernwell.pricing.internal.data.Quote;
import dev.kernwell.pricing.internal.data.Shifts;
import java.util.HashMap;
import java.util.Map;
import java.util.function.DoubleFunction;

/**
 * A contract's price over a stretch of spots, from few solves. Between two solves it is the cubic
 * with their prices and deltas. The stretch is halved where a solve at its middle shows that to be
 * too coarse, so the price at a spot never depends on which others are asked for.
 */
final class SpotCurve {
  /**
   * A cubic may miss the middle by this share of the strike. Its halves, which are used, miss by
   * far less.
   */
  private static final double TOLERANCE = 4e-6;

  /** After this many halvings, each spot gets a solve of its own. */
  private static final int MOST_HALVINGS = 6;

  private final Contract contract;
  private final DoubleFunction<Quote> solver;
  private final Map<Double, Quote> solved = new HashMap<>();

  /** Takes what solves the contract at a multiple of its spot. */
  SpotCurve(Contract contract, DoubleFunction<Quote> solver) {
    this.contract = contract;
    this.solver = solver;
  }

  /**
   * Returns the price at a multiple of the spot. The spot itself is always solved, so that it has
   * its own price.
   */
  double price(double factor, Shifts.SpotRange reach) {
    double low = factor < 1 ? reach.least() : 1;
    double high = factor < 1 ? 1 : reach.most();
    for (int halvings = 0;
        halvings < MOST_HALVINGS && factor != low && factor != high;
        halvings++) {
      double middle = (low + high) / 2;
      boolean fits = high - low < contract.deviation() * low && fits(low, middle, high);
      low = factor < middle ? low : middle;
      high = factor < middle ? middle : high;
      if (fits) {
        return Math.max(
            cubic(low, high, factor),
            contract
                .with(contract.spot() * factor, contract.rate(), contract.volatility())
                .floor());
      }
    }
    return at(factor).price();
  }

  /**
   * Gamma jumps at the exercise boundary, and a cubic across it may meet the middle's price by
   * chance. So it must meet its delta too.
   */
  private boolean fits(double low, double middle, double high) {
    Quote left = at(low);
    Quote right = at(high);
    double width = (high - low) * contract.spot();
    double slope =
        1.5 * (right.price() - left.price()) / width - (left.delta() + right.delta()) / 4;
    double miss =
        Math.abs(cubic(low, high, middle) - at(middle).price())
            + Math.abs(slope - at(middle).delta()) * width / 8;
    return miss < TOLERANCE * contract.strike();
  }

  private Quote at(double factor) {
    return solved.computeIfAbsent(factor, solver::apply);
  }

  private double cubic(double low, double high, double factor) {
    Quote left = at(low);
    Quote right = at(high);
    double width = (high - low) * contract.spot();
    double rise = right.price() - left.price();
    double t = (factor - low) / (high - low);
    return left.price()
        + t
            * (rise
                + (1 - t)
                    * ((1 - t) * (width * left.delta() - rise)
                        + t * (rise - width * right.delta())));
  }
}
