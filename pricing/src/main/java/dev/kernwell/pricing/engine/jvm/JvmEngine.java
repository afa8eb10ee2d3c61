package dev.kernwell.pricing.engine.jvm;

import dev.kernwell.pricing.engine.Engine;
import dev.kernwell.pricing.engine.Shifts;
import dev.kernwell.pricing.engine.Tuning;
import dev.kernwell.pricing.engine.Workers;
import dev.kernwell.pricing.lattice.Auto;
import dev.kernwell.pricing.lattice.Contract;
import dev.kernwell.pricing.lattice.Greeks;
import dev.kernwell.pricing.lattice.Limits;
import dev.kernwell.pricing.lattice.Rows;
import dev.kernwell.reduce.ExactSum;
import java.util.ArrayList;
import java.util.List;

/**
 * Prices on the JVM's threads and vectors. It computes in double, and rounds if asked for single.
 */
public final class JvmEngine implements Engine {
  private final Limits limits;
  private final Simd simd;
  private final Workers workers;
  private final int leastRows;
  private final int mostRows;

  /** Makes an engine that runs on {@code workers}, which stay the caller's to close. */
  public JvmEngine(Limits limits, Simd simd, Workers workers) {
    this.limits = limits;
    this.simd = simd;
    this.workers = workers;
    double seconds = Tuning.coreSecondsPerPrice(limits.scheme());
    int lanes = simd.sweep().lanes();
    leastRows = Math.clamp((long) (Tuning.SHORTEST_BLOCK_SECONDS / seconds), lanes, 256);
    mostRows = Math.clamp((long) (Tuning.LONGEST_BLOCK_SECONDS / seconds), leastRows, 2048);
  }

  @Override
  public String name() {
    int threads = workers.threads();
    return "the JVM ("
        + (threads == 1 ? "1 thread, " : threads + " threads, ")
        + simd.description()
        + (limits.single() ? ", in double and rounded to single)" : ")");
  }

  @Override
  public void value(Rows rows, int from, int to, double[][] columns) {
    workers.run(from, to, leastRows, mostRows, (start, end) -> block(rows, start, end, columns));
  }

  private void block(Rows rows, int from, int to, double[][] columns) {
    List<Contract> contracts = new ArrayList<>(to - from);
    int[] valid = new int[to - from];
    for (int row = from; row < to; row++) {
      Contract contract = limits.accept(rows, row);
      if (contract != null) {
        valid[contracts.size()] = row;
        contracts.add(contract);
      } else {
        for (double[] column : columns) {
          column[row] = Double.NaN;
        }
      }
    }
    if (columns.length == 1) {
      double[] prices = calculator().prices(contracts);
      for (int i = 0; i < prices.length; i++) {
        columns[0][valid[i]] = prices[i];
      }
    } else {
      List<Greeks> greeks = calculator().greeks(contracts);
      for (int i = 0; i < greeks.size(); i++) {
        greeks.get(i).store(columns, valid[i]);
      }
    }
    for (int i = 0; i < contracts.size(); i++) {
      for (double[] column : columns) {
        column[valid[i]] = rounded(column[valid[i]]);
      }
      double floor = limits.single() ? contracts.get(i).floorInSingle() : contracts.get(i).floor();
      columns[0][valid[i]] = Math.max(columns[0][valid[i]], floor);
    }
  }

  @Override
  public ExactSum[] total(Rows rows, int from, int to, double[] units, Shifts shifts) {
    ExactSum[] totals = shifts.newTotals();
    workers.run(
        from,
        to,
        Math.ceilDiv(leastRows, shifts.count()),
        Math.ceilDiv(mostRows, shifts.count()),
        (start, end) -> Shifts.merge(totals, blockTotal(rows, start, end, units, shifts)));
    return totals;
  }

  private ExactSum[] blockTotal(Rows rows, int from, int to, double[] units, Shifts shifts) {
    ExactSum[] totals = shifts.newTotals();
    Calculator calculator = calculator();
    List<Contract> shifted = new ArrayList<>();
    for (int row = from; row < to; row++) {
      if (units[row] == 0) {
        continue;
      }
      // Only a row's own scenarios share a vector, so its bits never depend on its neighbours.
      Contract contract = Contract.forward(rows, row, shifts.yearsForward());
      shifted.clear();
      for (int shift = 0; shift < totals.length; shift++) {
        shifted.add(shifts.apply(contract, shift));
      }
      double[] prices = calculator.prices(shifted);
      for (int shift = 0; shift < totals.length; shift++) {
        totals[shift].add(units[row] * rounded(prices[shift]));
      }
    }
    return totals;
  }

  private Calculator calculator() {
    return limits.scheme().isTree()
        ? new TreeCalculator(limits.scheme(), simd.sweep())
        : new AutoCalculator(new Auto(simd.level()));
  }

  private double rounded(double value) {
    return limits.single() ? (float) value : value;
  }

  @Override
  public void close() {}
}
