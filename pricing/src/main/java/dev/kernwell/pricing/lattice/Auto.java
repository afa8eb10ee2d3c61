package dev.kernwell.pricing.lattice;

/** The {@code auto} method for one contract at a time. An instance serves one thread. */
public final class Auto {
  private final Trinomial lattice;

  /** Makes a pricer whose lattice rolls back with {@code level}. */
  public Auto(Level level) {
    lattice = new Trinomial(level);
  }

  /** Returns the price. */
  public double price(Contract contract) {
    return contract.hasClosedForm()
        ? new BlackScholes(contract).price()
        : refined(contract, steps(contract)).price();
  }

  /** Returns the price and Greeks. */
  public Greeks greeks(Contract contract) {
    if (contract.hasClosedForm()) {
      return new BlackScholes(contract).greeks();
    }
    // One size for all markets, so that the lattice's own error cancels in the differences.
    int steps = steps(contract);
    Quote quote = refined(contract, steps);
    double[] prices = new double[Greeks.MARKETS];
    for (int market = 1; market < prices.length && !quote.exercised(); market++) {
      prices[market] = quote(Greeks.market(contract, market), steps).price();
    }
    return Greeks.of(contract, quote, prices);
  }

  private Quote quote(Contract contract, int steps) {
    return steps == 0 ? CertainPath.quote(contract) : lattice.quote(contract, steps);
  }

  /** Returns the quote with its price extrapolated, and raised to its floors. */
  private Quote refined(Contract contract, int steps) {
    Quote quote = quote(contract, steps);
    double price = quote.price();
    if (steps > 0 && !quote.exercised() && contract.dividends().count() == 0) {
      double coarse = quote(contract, steps / Accuracy.COARSE_DIVISOR).price();
      price += Accuracy.EXTRAPOLATION * (price - coarse);
      price = Math.max(price, new BlackScholes(contract).price());
    }
    price = Math.max(price, contract.floor());
    return new Quote(price, quote.delta(), quote.gamma(), quote.exercised());
  }

  /**
   * Returns the steps over the contract's life, or 0 if its path is certain. The count follows the
   * causes of error but not the spot, so a price has no jumps in spot.
   */
  public static int steps(Contract contract) {
    double deviation = contract.deviation();
    if (deviation < Accuracy.NEGLIGIBLE_DEVIATION) {
      return 0;
    }
    double steps =
        contract.dividends().count() == 0
            ? Accuracy.BASE_STEPS
            : Accuracy.BASE_STEPS_WITH_DIVIDENDS;
    steps += Accuracy.STEPS_PER_VARIANCE * deviation * deviation;
    if (contract.mayExerciseEarly()) {
      double earned = contract.call() ? contract.yield() : contract.rate();
      double forgone = contract.call() ? contract.rate() : contract.yield();
      // The yearly gain from exercising at a rough guess of the boundary.
      double incentive =
          earned - (forgone > 0 ? Math.min(forgone, earned) / (1 + deviation) : forgone);
      double squeeze = Math.max(earned - forgone, 0) * contract.years() / deviation;
      double overLife = Accuracy.STEPS_PER_TOTAL_INCENTIVE + Accuracy.STEPS_PER_SQUEEZE * squeeze;
      steps += incentive * (Accuracy.STEPS_PER_INCENTIVE + contract.years() * overLife);
    }
    int whole = (int) Math.min(steps, Accuracy.MAX_STEPS);
    return whole - whole % Accuracy.COARSE_DIVISOR;
  }
}
