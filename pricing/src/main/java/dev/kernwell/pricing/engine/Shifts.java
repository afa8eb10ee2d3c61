package dev.kernwell.pricing.engine;

import dev.kernwell.pricing.lattice.Contract;
import dev.kernwell.reduce.ExactSum;
import java.util.Arrays;

/** Market moves, one per index: a factor on the spot and an addition to the volatility. */
@SuppressWarnings("ArrayRecordComponent") // Shared columns; never compared.
public record Shifts(double[] spotFactors, double[] volatilityShifts, double yearsForward) {
  /** Returns the number of moves. */
  public int count() {
    return spotFactors.length;
  }

  /** Returns a contract under one move. */
  public Contract apply(Contract contract, int index) {
    return contract.with(
        contract.spot() * spotFactors[index],
        contract.rate(),
        Math.max(contract.volatility() + volatilityShifts[index], 0));
  }

  /** Returns a total of zero for each move. */
  public ExactSum[] newTotals() {
    ExactSum[] totals = new ExactSum[count()];
    Arrays.setAll(totals, _ -> new ExactSum());
    return totals;
  }

  /** Adds one thread's totals to those that threads share. */
  public static void merge(ExactSum[] shared, ExactSum[] part) {
    synchronized (shared) {
      for (int i = 0; i < shared.length; i++) {
        shared[i].add(part[i]);
      }
    }
  }
}
