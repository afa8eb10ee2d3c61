package dev.kernwell.pricing.lattice;

import dev.kernwell.pricing.lattice.Limits.Fault;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/**
 * The search for one row's implied volatility: it names a {@link #trial}, is told the price there,
 * and so on until it {@link #isDone}.
 *
 * <p>It starts from the European implied volatility and takes secant steps inside a bracket. Steps
 * work on the square root of the time value, which is nearly straight in volatility even beside the
 * exercise boundary, where the price itself goes flat.
 */
public final class VolatilitySearch {
  /** A secant step this small, relative to the volatility, lands far closer still. */
  private static final double TOLERANCE = 1e-5;

  /** Time value under this share of the strike is rounding in the quote. */
  private static final double NO_TIME_VALUE = 1e-9;

  /** Secant steps that have not settled by now are caught on a jump, so bisection takes over. */
  private static final int SECANT_TRIALS = 12;

  private static final String COLUMN = "market_price";

  private final Contract contract;
  private final double marketPrice;
  private final double floor;
  private final double highestAllowed;

  private double trial;
  private int trials;
  private boolean done;
  private @Nullable Fault fault;

  // An end of the bracket is proven once a price has been seen on its side of the market's.
  private double low;
  private double high;
  private boolean lowProven;
  private boolean highProven;

  private double lastTrial = Double.NaN;
  private double lastMiss;

  /** Starts on a contract that is valid apart from its volatility. */
  public VolatilitySearch(Contract contract, double marketPrice, Scheme scheme) {
    this.contract = contract;
    this.marketPrice = marketPrice;
    floor = CertainPath.quote(contract).price();
    highestAllowed =
        Math.min(Limits.MAX_VOLATILITY, 0.999 * Limits.MAX_DEVIATION / Math.sqrt(contract.years()));
    high = highestAllowed;
    lowProven = !scheme.isTree();
    fault = checkQuote();
    if (fault == null) {
      trial = EuropeanVolatility.of(withoutDividends(), marketPrice, highestAllowed);
      boolean exact = contract.hasClosedForm() && !scheme.isTree();
      fault = exact && trial >= highestAllowed ? outOfReach() : null;
      done = exact;
      // A guess at an end of the range says only that the European price is far off.
      trial = exact || (trial > 1e-3 && trial < highestAllowed) ? trial : 0.3;
    }
  }

  /** Returns the volatility to price next or, when done, the answer. */
  public double trial() {
    return trial;
  }

  /** Returns whether there is an answer or a fault. */
  public boolean isDone() {
    return done || fault != null;
  }

  /** Returns why there is no answer, or null. */
  public @Nullable Fault fault() {
    return fault;
  }

  /** Takes the price at the trial; NaN if the method has none there. */
  public void accept(double price) {
    boolean priced = !Double.isNaN(price);
    // A tree fails either for too little volatility or for far too much.
    if (priced ? price < marketPrice : trial * Math.sqrt(contract.years()) < 1) {
      low = trial;
      lowProven = priced;
    } else {
      high = trial;
      highProven = priced;
    }
    double next = ++trials <= SECANT_TRIALS && price > floor ? secant(price) : Double.NaN;
    double tolerance = TOLERANCE * Math.max(trial, 0.01);
    if (next >= low && next <= high) {
      done = Math.abs(next - trial) < tolerance;
      trial = Math.min(next, 4 * trial);
    } else {
      trial = Math.min((low + high) / 2, 2 * trial);
      done = high - low < tolerance;
      fault = done && !(lowProven && highProven) ? outOfReach() : null;
    }
  }

  private double secant(double price) {
    double root = Math.sqrt(price - floor);
    double miss = root - Math.sqrt(marketPrice - floor);
    double slope =
        Double.isNaN(lastTrial)
            ? new BlackScholes(withoutDividends()).vega() / (2 * root)
            : (miss - lastMiss) / (trial - lastTrial);
    lastTrial = trial;
    lastMiss = miss;
    return trial - miss / slope;
  }

  /** Returns a European stand-in at the trial, its spot net of the dividends. */
  private Contract withoutDividends() {
    double paid = contract.dividends().presentValue(contract.rate() - contract.yield());
    double spot = Math.max(contract.spot() - paid, 0.01 * contract.spot());
    return contract.with(spot, contract.rate(), trial);
  }

  private @Nullable Fault checkQuote() {
    if (!(marketPrice >= 0)) {
      return fault(Double.isNaN(marketPrice) ? "is missing or not a number" : "is negative");
    }
    if (contract.years() == 0) {
      return new Fault("expiry", "the option has expired, so volatility does not move its price");
    }
    double slack = floor > 0 ? NO_TIME_VALUE * contract.strike() : 0;
    if (marketPrice < floor - slack) {
      return fault("is under the option's floor of " + rounded(floor) + "; check spot and quote");
    }
    if (marketPrice <= floor + slack) {
      return fault(
          floor > 0 && floor <= contract.floor() + slack
              ? "equals the exercise value, which any low volatility gives"
              : "equals the option's floor, so it has no time value to imply a volatility from");
    }
    UnitPut put = contract.asPut();
    double atExpiry = Math.exp(-put.rate() * contract.years());
    double cap = put.scale() * (contract.american() ? Math.max(atExpiry, 1) : atExpiry);
    return marketPrice >= cap
        ? fault("is at or over the option's cap of " + rounded(cap) + "; give it per share")
        : null;
  }

  private Fault outOfReach() {
    return fault(
        lowProven
            ? "needs a volatility beyond the limit of this method"
            : "needs a volatility too low for this tree; use the method auto");
  }

  private Fault fault(String problem) {
    String quote = Double.isFinite(marketPrice) ? rounded(marketPrice) + " " : "";
    return new Fault(COLUMN, "the market price " + quote + problem);
  }

  private static String rounded(double value) {
    return new BigDecimal(value, new MathContext(8)).stripTrailingZeros().toPlainString();
  }
}
