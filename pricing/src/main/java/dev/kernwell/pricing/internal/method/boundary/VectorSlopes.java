package dev.kernwell.pricing.internal.method.boundary;

import static dev.kernwell.pricing.internal.math.Vectors.LANES;
import static dev.kernwell.pricing.internal.math.Vectors.column;
import static dev.kernwell.pricing.internal.math.Vectors.load;
import static dev.kernwell.pricing.internal.math.Vectors.splat;

import dev.kernwell.pricing.internal.math.Normal;
import dev.kernwell.pricing.internal.math.VectorStages;
import jdk.incubator.vector.DoubleVector;

/** {@link PremiumIntegral#slopes}, from what {@link VectorPremiums} has just evaluated. */
final class VectorSlopes {
  private final Collocation.Points points;
  private final int count;
  private final int nodes;
  private final VectorPuts puts;
  private final VectorPremiums integral;
  private final VectorDepthSlopes depths;

  /** A vector for each point. */
  private final double[] byLogBoundary;

  private final double[] value = column(1);
  private final double[] byLogSpot = column(1);
  private final double[] byLogStart = column(1);
  private final double[] byRate = column(1);
  private final double[] byYield = column(1);
  private final double[] byDeviation = column(1);
  private final VectorStages stages;

  VectorSlopes(Tier tier, VectorPuts puts, VectorPremiums integral, VectorDepthSlopes depths) {
    this.puts = puts;
    this.integral = integral;
    this.depths = depths;
    points = Collocation.of(tier).price();
    count = points.roots().length;
    nodes = tier.sizes().nodes();
    byLogBoundary = column(count);
    stages = new VectorStages(this::sumDensities, this::sumLegs, depths::find, this::moveBoundary);
  }

  /** Does {@link Boundaries#slopes}. */
  void find(Slopes[] slopes) {
    stages.run();
    for (int lane = 0; lane < LANES; lane++) {
      slopes[lane] =
          new Slopes(value[lane], byLogSpot[lane], byRate[lane], byYield[lane], byDeviation[lane]);
    }
  }

  /** The integral's scores are those of the legs, and so have the other sign. */
  private void sumDensities() {
    DoubleVector perDeviation = splat(1).div(load(puts.deviation, 0));
    DoubleVector startSum = splat(0);
    DoubleVector deviationSum = splat(0);
    for (int point = 0; point < count; point++) {
      double weight = Normal.DENSITY_AT_ZERO * points.weights()[point];
      DoubleVector interest = load(puts.rate, 0).mul(weight).mul(load(integral.bells, point));
      DoubleVector forgone =
          load(puts.yields, 0)
              .mul(weight)
              .mul(load(integral.spot, 0))
              .mul(load(integral.bells, count + point));
      DoubleVector slope = interest.sub(forgone).mul(perDeviation.mul(points.perRoots()[point]));
      DoubleVector spread =
          forgone
              .mul(load(integral.scores, point))
              .sub(interest.mul(load(integral.scores, count + point)));
      slope.intoArray(byLogBoundary, point * LANES);
      startSum = startSum.add(slope);
      deviationSum = deviationSum.add(spread.mul(perDeviation));
    }
    startSum.intoArray(byLogStart, 0);
    deviationSum.intoArray(byDeviation, 0);
  }

  private void sumLegs() {
    DoubleVector r = load(puts.rate, 0);
    DoubleVector q = load(puts.yields, 0);
    DoubleVector spot = load(integral.spot, 0);
    DoubleVector cashSum = splat(0);
    DoubleVector stockSum = splat(0);
    DoubleVector rateSum = splat(0);
    DoubleVector yieldSum = splat(0);
    for (int point = 0; point < count; point++) {
      DoubleVector time = splat(points.roots()[point] * points.roots()[point]);
      DoubleVector weight = splat(points.weights()[point]);
      DoubleVector cash = load(integral.legs, point);
      DoubleVector stock = load(integral.legs, count + point);
      DoubleVector drifted = time.mul(load(byLogBoundary, point));
      cashSum = cash.fma(weight, cashSum);
      stockSum = stock.fma(weight, stockSum);
      rateSum = rateSum.add(splat(1).sub(r.mul(time)).mul(weight).mul(cash).sub(drifted));
      yieldSum =
          yieldSum.add(drifted.sub(splat(1).sub(q.mul(time)).mul(weight).mul(spot).mul(stock)));
    }
    DoubleVector yielded = stockSum.mul(spot).mul(q);
    cashSum.mul(r).sub(yielded).intoArray(value, 0);
    load(byLogStart, 0).neg().sub(yielded).intoArray(byLogSpot, 0);
    rateSum.intoArray(byRate, 0);
    yieldSum.intoArray(byYield, 0);
  }

  /** Adds what the market does to the premium through the boundary's start and depths. */
  private void moveBoundary() {
    DoubleVector rateSum = load(byRate, 0).add(load(byLogStart, 0).mul(puts.startByRate()));
    DoubleVector yieldSum = load(byYield, 0).add(load(byLogStart, 0).mul(puts.startByYield()));
    DoubleVector deviationSum = load(byDeviation, 0);
    for (int node = 0; node < nodes; node++) {
      DoubleVector byDepth = splat(0);
      for (int point = 0; point < count; point++) {
        DoubleVector share = splat(-points.basis()[point * nodes + node]);
        byDepth = load(byLogBoundary, point).fma(share, byDepth);
      }
      rateSum = rateSum.add(byDepth.mul(load(depths.byRate, node)));
      yieldSum = yieldSum.add(byDepth.mul(load(depths.byYield, node)));
      deviationSum = deviationSum.add(byDepth.mul(load(depths.byDeviation, node)));
    }
    rateSum.intoArray(byRate, 0);
    yieldSum.intoArray(byYield, 0);
    deviationSum.intoArray(byDeviation, 0);
  }
}
