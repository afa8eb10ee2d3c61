package dev.kernwell.pricing.lattice;

import org.jspecify.annotations.Nullable;

/** Which rows a method accepts. Within these limits nothing overflows, even in single precision. */
public record Limits(Scheme scheme, boolean single) {
  /** The highest volatility per year. */
  public static final double MAX_VOLATILITY = 20;

  /** The highest volatility times the square root of the years to expiry. */
  public static final double MAX_DEVIATION = 30;

  private static final double MIN_PRICE = 1e-12;
  private static final double MAX_PRICE = 1e15;
  private static final double MAX_YEARS = 200;
  private static final double MAX_RATE = 5;
  private static final double MAX_RATE_TIMES_YEARS = 40;
  private static final int MAX_DIVIDENDS = 10_000;
  private static final double MIN_TREE_DEVIATION = 1e-9;
  private static final double MIN_SINGLE_TREE_DEVIATION = 1e-4;

  /** An input at fault, by its column's name, and why. */
  public record Fault(String column, String reason) {}

  /** Returns why a row cannot be priced, or null if it can. */
  public @Nullable Fault check(Rows rows, int row) {
    Fault fault = checkDividends(rows.dividends(), row);
    return fault != null ? fault : check(Contract.of(rows, row));
  }

  /** Returns a row as a contract, or null if it cannot be priced. */
  public @Nullable Contract accept(Rows rows, int row) {
    if (checkDividends(rows.dividends(), row) != null) {
      return null;
    }
    Contract contract = Contract.of(rows, row);
    return check(contract) == null ? contract : null;
  }

  /** Returns why a contract with valid dividends cannot be priced, or null if it can. */
  public @Nullable Fault check(Contract c) {
    Fault fault = checkTerms(c);
    return fault != null ? fault : checkVolatility(c);
  }

  /** Returns why a row cannot be priced at any volatility, or null. */
  public @Nullable Fault checkAllButVolatility(Rows rows, int row) {
    Fault fault = checkDividends(rows.dividends(), row);
    return fault != null ? fault : checkTerms(Contract.of(rows, row));
  }

  private @Nullable Fault checkTerms(Contract c) {
    if (!(c.spot() >= MIN_PRICE && c.spot() <= MAX_PRICE)) {
      return outside("spot", c.spot(), "positive, from 1e-12 to 1e15");
    }
    if (!(c.strike() >= MIN_PRICE && c.strike() <= MAX_PRICE)) {
      return outside("strike", c.strike(), "positive, from 1e-12 to 1e15");
    }
    if (!(c.years() >= 0 && c.years() <= MAX_YEARS)) {
      return outside("expiry", c.years(), "from 0 to 200 years");
    }
    if (!isRate(c.rate(), c.years())) {
      return outside("rate", c.rate(), "from -5 to 5 (0.05 is 5%), and at most 40 / years");
    }
    if (!isRate(c.yield(), c.years())) {
      return outside("yield", c.yield(), "from -5 to 5 (0.05 is 5%), and at most 40 / years");
    }
    return scheme.isTree() && c.dividends().count() > 0
        ? needsAuto("dividends", "is a textbook tree, which has no cash dividends")
        : null;
  }

  private @Nullable Fault checkVolatility(Contract c) {
    if (!(c.volatility() >= 0 && c.volatility() <= MAX_VOLATILITY)) {
      return outside("volatility", c.volatility(), "from 0 to 20 (0.2 is 20%)");
    }
    if (c.volatility() * c.volatility() * c.years() > MAX_DEVIATION * MAX_DEVIATION) {
      return outside("volatility", c.volatility(), "at most 30 / sqrt(years) (0.2 is 20%)");
    }
    return scheme.isTree() && c.years() > 0 ? checkTree(c) : null;
  }

  private static boolean isRate(double rate, double years) {
    return Math.abs(rate) <= MAX_RATE && Math.abs(rate) * years <= MAX_RATE_TIMES_YEARS;
  }

  private static @Nullable Fault checkDividends(Dividends dividends, int row) {
    int start = dividends.start(row);
    int end = dividends.start(row + 1);
    if (end - start > MAX_DIVIDENDS) {
      return new Fault("dividends", "a row may have 10,000 dividends, not " + (end - start));
    }
    for (int i = start; i < end; i++) {
      if (!Double.isFinite(dividends.years()[i])) {
        return new Fault("dividends", "a dividend's time is " + dividends.years()[i]);
      }
      double amount = dividends.amounts()[i];
      if (!(amount >= 0 && amount <= MAX_PRICE)) {
        return new Fault("dividends", "a dividend must be from 0 to 1e15, but is " + amount);
      }
    }
    return null;
  }

  private @Nullable Fault checkTree(Contract c) {
    double deviation = c.deviation();
    double carry = Math.abs(c.rate() - c.yield()) * c.years();
    if (deviation < (single ? MIN_SINGLE_TREE_DEVIATION : MIN_TREE_DEVIATION)) {
      return needsAuto("volatility", "has no tree without volatility");
    }
    double rootSteps = Math.sqrt(scheme.steps());
    if (scheme.kind() == Scheme.Kind.CRR && carry > deviation * rootSteps) {
      return needsAuto("volatility", "has an up probability outside [0, 1] at so low a volatility");
    }
    // A bound on the log spots of the nodes in the window, without taking a log.
    double logSpot =
        0.7 * (Math.abs(Math.getExponent(c.spot()) - Math.getExponent(c.strike())) + 1);
    double drifted = (logSpot + carry + deviation * deviation / 2) * (1 + 4.0 / scheme.steps());
    double reach = drifted + deviation * ((single ? 6.5 : 8.5) + 4 / rootSteps);
    return reach > (single ? 85 : 700)
        ? needsAuto("volatility", "has nodes beyond the range of this precision")
        : null;
  }

  private Fault needsAuto(String column, String cause) {
    return new Fault(column, scheme.name() + " " + cause + "; use the method auto");
  }

  private static Fault outside(String column, double value, String range) {
    return new Fault(
        column,
        Double.isNaN(value)
            ? column + " is missing or not a number"
            : column + " must be " + range + ", but is " + value);
  }
}
