package dev.kernwell.pricing.internal.job;

import dev.kernwell.pricing.internal.data.Column;
import dev.kernwell.pricing.internal.data.Contract;
import dev.kernwell.pricing.internal.data.Fault;
import dev.kernwell.pricing.internal.data.Limits;
import dev.kernwell.pricing.internal.data.RowFault;
import dev.kernwell.pricing.internal.data.Rows;
import dev.kernwell.pricing.internal.data.Values;
import dev.kernwell.pricing.internal.method.Router;
import dev.kernwell.pricing.internal.method.analytic.EuropeanVolatility;
import dev.kernwell.pricing.internal.method.code.JobKind;
import dev.kernwell.pricing.internal.method.code.KernelText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The implied job: it finds the volatility of each row by {@link VolatilitySearches}. A rejected
 * row gets NaN.
 */
public final class ImpliedJob implements Job {
  /** About how many prices' work a search takes. */
  public static final int TYPICAL_PRICES = 4;

  /** The result columns that hold a search on a device. */
  public static final int SEARCH_COLUMNS = 10;

  /** The one of them that has the answer in the end. */
  public static final int ANSWER_COLUMN = 1;

  private final Router router;
  private final Rows rows;
  private final Supplier<double[]> results;
  private final RowFaults faults;
  private final LongAdder pricesComputed = new LongAdder();

  /** Makes the job that fills {@code results} from the column of market prices. */
  public ImpliedJob(Router router, Rows rows, Supplier<double[]> results, RowFaults faults) {
    this.router = router;
    this.rows = rows.with(Column.VOLATILITY, new Values.Constant(0));
    this.results = results;
    this.faults = faults;
  }

  /** Returns the kernels {@code startSearches} and {@code stepSearches}. */
  public static KernelText kernels(Router router) {
    return KernelText.of(
            "math/normal",
            "method/analytic/certain_path",
            "method/analytic/european_volatility",
            "job/volatility_search")
        .withConstants(VolatilitySearches.class)
        .withConstants(EuropeanVolatility.class)
        .withConstants(QuoteFaults.class)
        .define("ANY_VOLATILITY", router.takesAnyVolatility())
        .define("TAKES_DIVIDENDS", router.takesDividends());
  }

  @Override
  public Rows rows() {
    return rows;
  }

  @Override
  public JobKind kind() {
    return JobKind.IMPLIED;
  }

  @Override
  public int pricesPerRow() {
    return TYPICAL_PRICES;
  }

  /** Returns how many prices the searches have asked for. */
  public long pricesComputed() {
    return pricesComputed.sum();
  }

  @Override
  public void calculate(Workspace workspace, int from, int to) {
    VolatilitySearches searches = workspace.searches(to - from);
    workspace.block.load(rows, from, to);
    rows.get(Column.MARKET_PRICE).copy(from, to - from, searches.quotes);
    countPrices(searches.solve(workspace, router));
    deliver(from, to - from, searches.trials);
  }

  /** Counts prices that the searches have asked for. */
  public void countPrices(int prices) {
    pricesComputed.add(prices);
  }

  /**
   * Takes an engine's answers for {@code count} rows. Each is a volatility, a code of {@link
   * QuoteFaults}, or NaN.
   */
  public void deliver(int from, int count, double[] answers) {
    List<RowFault> badTerms = new ArrayList<>();
    int[] badQuotes = new int[count];
    int refused = 0;
    double[] volatilities = results.get();
    for (int row = from; row < from + count; row++) {
      double answer = answers[row - from];
      volatilities[row] = answer >= 0 ? answer : Double.NaN;
      // In single precision a device has checked only rounded inputs.
      Fault fault = router.single() || Double.isNaN(answer) ? checkTerms(row) : null;
      if (fault != null || Double.isNaN(answer)) {
        badTerms.add(faults.explain(row, fault));
        volatilities[row] = Double.NaN;
      } else if (answer < 0) {
        badQuotes[refused++] = row;
      }
    }
    faults.addAll(badTerms);
    if (refused > 0) {
      int[] codes = new int[refused];
      Arrays.setAll(codes, i -> (int) answers[badQuotes[i] - from]);
      faults.addAll(new RefusedQuotes(rows, Arrays.copyOf(badQuotes, refused), codes));
    }
  }

  private @Nullable Fault checkTerms(int row) {
    Contract contract = Contract.of(rows, row);
    Fault fault = rows.carry(row).fault(contract.years());
    fault = fault != null ? fault : Limits.checkTerms(contract);
    boolean mayBeRefused = fault == null && VolatilitySearches.needsAuto(contract);
    return mayBeRefused ? router.check(contract) : fault;
  }
}
