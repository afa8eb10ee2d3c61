package dev.kernwell.pricing.internal.method.analytic;

import dev.kernwell.pricing.internal.data.Column;
import dev.kernwell.pricing.internal.data.Contract;
import dev.kernwell.pricing.internal.data.Contracts;
import dev.kernwell.pricing.internal.data.Greeks;
import dev.kernwell.pricing.internal.data.Schedule;
import dev.kernwell.pricing.internal.data.Shifts;
import dev.kernwell.pricing.internal.math.Simd;
import dev.kernwell.pricing.internal.math.WarmUp;
import dev.kernwell.pricing.internal.method.code.Calculator;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The closed form. */
public final class BlackScholesCalculator implements Calculator {
  /** Compiling the vector code takes more than this from a job that keeps every core busy. */
  private static final double COMPILING_SECONDS = 1;

  private static final WarmUp WARM_UP =
      new WarmUp(
          COMPILING_SECONDS,
          () -> exercise(BlackScholesCalculator::scalarPrices),
          () -> exercise(new VectorBlackScholes()::prices));
  private static final double SECONDS_SAVED_BY_VECTORS = 7e-8;

  /** The share of that cost which is left once another method has compiled the functions. */
  private static final double OWN_SHARE = 0.1;

  private final boolean hasVectors;
  private final double shareToCompile;
  private @Nullable VectorBlackScholes vectors;

  /** Makes a calculator with the loops that suit this JVM. */
  public BlackScholesCalculator(Simd simd) {
    this(simd, 1);
  }

  private BlackScholesCalculator(Simd simd, double shareToCompile) {
    hasVectors = simd.kind() == Simd.Kind.VECTORS;
    this.shareToCompile = shareToCompile;
  }

  /** Makes one for a method whose own vector code has the same special functions. */
  public static BlackScholesCalculator besideVectors(Simd simd) {
    return new BlackScholesCalculator(simd, OWN_SHARE);
  }

  /** Returns what the contracts would be worth if they were European. */
  public double[] europeanPrices(Contracts contracts) {
    if (vectors == null
        && hasVectors
        && WARM_UP.isReadyFor(SECONDS_SAVED_BY_VECTORS * contracts.size() / shareToCompile)) {
      vectors = new VectorBlackScholes();
    }
    return vectors == null ? scalarPrices(contracts) : vectors.prices(contracts);
  }

  private static Runnable exercise(Consumer<Contracts> code) {
    Contracts ladder =
        Contracts.copyOf(
            IntStream.range(0, 256)
                .mapToObj(
                    i ->
                        new Contract(
                            i % 2 == 0, false, 1.0 + i, 128, 1, 0.05, 0, 0.3, Schedule.EMPTY))
                .toList());
    return () -> code.accept(ladder);
  }

  static double[] scalarPrices(Contracts contracts) {
    double[] prices = new double[contracts.size()];
    Arrays.setAll(prices, i -> new BlackScholes(contracts.get(i)).price());
    return prices;
  }

  @Override
  public double[] prices(Contracts contracts) {
    double[] prices = europeanPrices(contracts);
    double[] american = contracts.column(Column.AMERICAN);
    for (int i = 0; i < prices.length; i++) {
      if (american[i] != 0) {
        prices[i] = Math.max(prices[i], contracts.get(i).floor());
      }
    }
    return prices;
  }

  /** Lanes do not affect each other here, so a vector may hold several contracts. */
  @Override
  public List<double[]> revalue(Contracts contracts, Shifts group) {
    return byContract(prices(group.apply(contracts, 0, group.count())), contracts.size());
  }

  /** Sorts prices that come move by move into each contract's own. */
  public static List<double[]> byContract(double[] prices, int contracts) {
    double[][] sorted = new double[contracts][prices.length / contracts];
    for (int i = 0; i < contracts; i++) {
      for (int shift = 0; shift < sorted[i].length; shift++) {
        sorted[i][shift] = prices[shift * contracts + i];
      }
    }
    return Arrays.asList(sorted);
  }

  @Override
  public List<Greeks> greeks(Contracts contracts) {
    return contracts.stream().map(c -> new BlackScholes(c).greeks().atLeast(c.floor())).toList();
  }
}
