package dev.kernwell.pricing.internal.method.boundary;

import dev.kernwell.pricing.internal.data.Contract;
import dev.kernwell.pricing.internal.data.Contracts;
import dev.kernwell.pricing.internal.data.Greeks;
import dev.kernwell.pricing.internal.data.Shifts;
import dev.kernwell.pricing.internal.math.Simd;
import dev.kernwell.pricing.internal.math.WarmUp;
import dev.kernwell.pricing.internal.method.analytic.BlackScholes;
import dev.kernwell.pricing.internal.method.analytic.BlackScholesCalculator;
import dev.kernwell.pricing.internal.method.code.Calculator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The boundary method in Java: a European price, and the premium for early exercise. */
public final class BoundaryCalculator implements Calculator {
  private static final Greeks UNSOLVED = new Greeks(DECLINED, 0, 0, 0, 0, 0);

  private static final int EXERCISED_PUTS = 16;
  private static final WarmUp FOR_PRICES = warmUp(false);
  private static final WarmUp FOR_GREEKS = warmUp(true);
  private static final double SECONDS_SAVED_BY_VECTORS = 3e-6;

  private final Tier tier;
  private final BlackScholesCalculator formula;
  private final boolean hasVectors;
  private final Boundaries scalar;
  private @Nullable Boundaries vectors;
  private Boundaries boundaries;
  private ScaledPut[] puts = new ScaledPut[1];
  private double[] premiums = new double[1];

  /** Makes a calculator with the loops that suit this JVM. */
  public BoundaryCalculator(Tier tier, Simd simd) {
    this.tier = tier;
    formula = BlackScholesCalculator.besideVectors(simd);
    hasVectors = simd.kind() == Simd.Kind.VECTORS;
    scalar = new ScalarBoundary(tier);
    boundaries = scalar;
  }

  private static WarmUp warmUp(boolean withSlopes) {
    return new WarmUp(
        0.3,
        () -> exercise(new ScalarBoundary(Tier.ORDINARY), withSlopes),
        () -> exercise(new VectorBoundaries(Tier.ORDINARY), withSlopes));
  }

  /**
   * Returns the work of pricing some puts on both sides of the boundary, with every kind of yield.
   */
  private static Runnable exercise(Boundaries code, boolean withSlopes) {
    ScaledPut[] puts = new ScaledPut[code.lanes()];
    double[] spots = new double[code.lanes()];
    Slopes[] slopes = new Slopes[code.lanes()];
    return () -> {
      for (int first = 0; first < EXERCISED_PUTS; first += puts.length) {
        for (int lane = 0; lane < puts.length; lane++) {
          double share = (first + lane) / (double) EXERCISED_PUTS;
          puts[lane] = new ScaledPut(0.05, 0.3 * share - 0.05, 0.1 + share);
          spots[lane] = 0.7 + share;
        }
        code.solve(puts);
        code.premiums(spots);
        if (withSlopes) {
          code.slopes(slopes);
        }
      }
    };
  }

  private void chooseCode(WarmUp warmUp, int prices) {
    boundaries = scalar;
    if (hasVectors && warmUp.isReadyFor(SECONDS_SAVED_BY_VECTORS * prices)) {
      if (vectors == null) {
        vectors = new VectorBoundaries(tier);
      }
      boundaries = vectors;
    }
    if (puts.length != boundaries.lanes()) {
      puts = new ScaledPut[boundaries.lanes()];
      premiums = new double[boundaries.lanes()];
    }
  }

  @Override
  public double[] prices(Contracts contracts) {
    chooseCode(FOR_PRICES, contracts.size());
    double[] prices = formula.europeanPrices(contracts);
    for (int first = 0; first < prices.length; first += puts.length) {
      addPremiums(contracts, first, solve(contracts, first, prices.length), prices);
    }
    return prices;
  }

  @Override
  public List<Greeks> greeks(Contracts contracts) {
    chooseCode(FOR_GREEKS, 2 * contracts.size());
    double[] prices = formula.europeanPrices(contracts);
    List<Greeks> greeks = new ArrayList<>(prices.length);
    Slopes[] slopes = new Slopes[puts.length];
    for (int first = 0; first < prices.length; first += puts.length) {
      int count = solve(contracts, first, prices.length);
      addPremiums(contracts, first, count, prices);
      boundaries.slopes(slopes);
      for (int lane = 0; lane < count; lane++) {
        Contract contract = contracts.get(first + lane);
        greeks.add(greeks(contract, lane, slopes[lane]).withPrice(prices[first + lane]));
      }
    }
    return greeks;
  }

  private Greeks greeks(Contract contract, int lane, Slopes premium) {
    if (!boundaries.isSettled(lane)) {
      return UNSOLVED;
    }
    if (premiums[lane] == Boundaries.EXERCISED) {
      return Greeks.exercised(contract);
    }
    return premium.addTo(new BlackScholes(contract).greeks(), contract, puts[lane]);
  }

  /** The shifts of a group differ only in the spot, so they share each contract's boundary. */
  @Override
  public List<double[]> revalue(Contracts contracts, Shifts group) {
    chooseCode(FOR_PRICES, contracts.size() * group.count());
    Contracts moved = group.apply(contracts, 0, group.count());
    double[] prices = formula.europeanPrices(moved);
    for (int first = 0; first < contracts.size(); first += puts.length) {
      int count = solve(moved, first, contracts.size());
      for (int at = first; at < prices.length; at += contracts.size()) {
        addPremiums(moved, at, count, prices);
      }
    }
    return BlackScholesCalculator.byContract(prices, contracts.size());
  }

  /**
   * Solves as many contracts before {@code end} as fit, and counts them. Spare lanes repeat the
   * last.
   */
  private int solve(Contracts contracts, int first, int end) {
    for (int lane = 0; lane < puts.length; lane++) {
      puts[lane] = ScaledPut.of(contracts.get(Math.min(first + lane, end - 1)));
    }
    boundaries.solve(puts);
    return Math.min(puts.length, end - first);
  }

  /** Turns the European prices of the contracts just solved into their own. */
  private void addPremiums(Contracts contracts, int first, int count, double[] prices) {
    for (int lane = 0; lane < puts.length; lane++) {
      premiums[lane] = ScaledPut.spot(contracts.get(first + Math.min(lane, count - 1)));
    }
    boundaries.premiums(premiums);
    for (int lane = 0; lane < count; lane++) {
      Contract contract = contracts.get(first + lane);
      double scale = ScaledPut.scale(contract);
      double price = Math.min(prices[first + lane] + scale * premiums[lane], scale);
      prices[first + lane] =
          boundaries.isSettled(lane) ? Math.max(price, contract.floor()) : DECLINED;
    }
  }
}
