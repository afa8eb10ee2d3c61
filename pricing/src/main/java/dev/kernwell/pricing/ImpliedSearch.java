package dev.kernwell.pricing;

import dev.kernwell.pricing.engine.Engine;
import dev.kernwell.pricing.engine.Workers;
import dev.kernwell.pricing.lattice.Contract;
import dev.kernwell.pricing.lattice.Limits;
import dev.kernwell.pricing.lattice.Limits.Fault;
import dev.kernwell.pricing.lattice.Rows;
import dev.kernwell.pricing.lattice.VolatilitySearch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs the rows' searches side by side: each round prices one batch, of those not yet done. */
final class ImpliedSearch {
  static final int TYPICAL_PRICES = 4;

  /** Rows searched at once: enough to fill a GPU, and a bound on the searches' memory. */
  private static final int SLAB = 1 << 18;

  private static final int LEAST_BLOCK = 256;

  private final Limits limits;
  private final Workers workers;
  private final Rows rows;
  private final double[] marketPrices;
  private final double[] volatilities;
  private final @Nullable Fault[] faults;
  private long pricesComputed;

  ImpliedSearch(Limits limits, Workers workers, Rows rows, double[] marketPrices) {
    this.limits = limits;
    this.workers = workers;
    this.rows = rows;
    this.marketPrices = marketPrices;
    volatilities = new double[rows.size()];
    faults = new Fault[rows.size()];
  }

  ImpliedVolatilities run(Engine engine) {
    for (long from = 0; from < rows.size(); from += SLAB) {
      search(engine, (int) from, (int) Math.min(from + SLAB, rows.size()));
    }
    List<Rejection> rejections = new ArrayList<>();
    for (int row = 0; row < faults.length; row++) {
      Fault fault = faults[row];
      if (fault != null) {
        rejections.add(new Rejection(row, fault));
        volatilities[row] = Double.NaN;
      }
    }
    return new ImpliedVolatilities(volatilities, rejections, pricesComputed);
  }

  private void search(Engine engine, int from, int to) {
    VolatilitySearch[] searches = new VolatilitySearch[to - from];
    inParallel(
        to - from,
        i -> {
          faults[from + i] = limits.checkAllButVolatility(rows, from + i);
          if (faults[from + i] == null) {
            Contract contract = Contract.of(rows, from + i);
            searches[i] = new VolatilitySearch(contract, marketPrices[from + i], limits.scheme());
            note(from + i, searches[i]);
          }
        });
    int[] open = IntStream.range(from, to).filter(row -> faults[row] == null).toArray();
    while (true) {
      int[] batch = Arrays.stream(open).filter(row -> !searches[row - from].isDone()).toArray();
      if (batch.length == 0) {
        return;
      }
      double[] trials = Arrays.stream(batch).mapToDouble(row -> volatilities[row]).toArray();
      double[] prices = new double[batch.length];
      engine.value(rows.select(batch, trials), 0, batch.length, new double[][] {prices});
      pricesComputed += batch.length;
      inParallel(
          batch.length,
          i -> {
            searches[batch[i] - from].accept(prices[i]);
            note(batch[i], searches[batch[i] - from]);
          });
      open = batch;
    }
  }

  private void note(int row, VolatilitySearch search) {
    volatilities[row] = search.trial();
    faults[row] = search.fault();
  }

  private void inParallel(int count, IntConsumer each) {
    workers.run(0, count, LEAST_BLOCK, SLAB, (from, to) -> IntStream.range(from, to).forEach(each));
  }
}
