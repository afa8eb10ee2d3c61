package dev.kernwell.pricing.internal.method.boundary;

import static dev.kernwell.pricing.internal.math.Vectors.LANES;
import static dev.kernwell.pricing.internal.math.Vectors.column;
import static dev.kernwell.pricing.internal.math.Vectors.load;
import static dev.kernwell.pricing.internal.math.Vectors.splat;

import dev.kernwell.pricing.internal.math.VectorFunctions;
import dev.kernwell.pricing.internal.math.VectorStages;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;

/** The value of {@link PremiumIntegral}, for a put in each lane of a vector. */
final class VectorPremiums {
  private final Collocation.Points points;
  private final int count;
  private final VectorPuts puts;
  private final double[] depths;
  final double[] spot = column(1);
  private final double[] height = column(1);
  private final double[] premium = column(1);

  // The cash's leg at each point, and after those the stock's.
  private final double[] discounts;
  final double[] scores;
  final double[] bells;
  final double[] legs;

  private final VectorStages preparation;
  private final VectorStages integration;

  VectorPremiums(Tier tier, VectorPuts puts) {
    this.puts = puts;
    points = Collocation.of(tier).price();
    count = points.roots().length;
    depths = column(count);
    discounts = column(2 * count);
    scores = column(2 * count);
    bells = column(2 * count);
    legs = column(2 * count);
    preparation =
        new VectorStages(
            () -> puts.interpolate(points, depths),
            this::scaleTimes,
            () -> VectorFunctions.exp(discounts));
    integration =
        new VectorStages(
            () -> load(spot, 0).div(load(puts.start, 0)).intoArray(height, 0),
            () -> VectorFunctions.log(height),
            this::standardise,
            () -> VectorFunctions.exp(bells),
            () -> VectorFunctions.quickCumulative(scores, discounts, bells, legs),
            this::sum);
  }

  /** Works out what all spots share, once the boundaries are solved. */
  void prepare() {
    preparation.run();
  }

  /** Does {@link Boundaries#premiums}. */
  void values(double[] spots) {
    System.arraycopy(spots, 0, spot, 0, LANES);
    integration.run();
    System.arraycopy(premium, 0, spots, 0, LANES);
  }

  private void scaleTimes() {
    for (int point = 0; point < count; point++) {
      double time = points.roots()[point] * points.roots()[point];
      load(puts.rate, 0).mul(-time).intoArray(discounts, point * LANES);
      load(puts.yields, 0).mul(-time).intoArray(discounts, (count + point) * LANES);
    }
  }

  private void standardise() {
    DoubleVector deviation = load(puts.deviation, 0);
    DoubleVector perDeviation = splat(-1).div(deviation);
    DoubleVector drift = load(puts.stockDrift, 0);
    DoubleVector r = load(puts.rate, 0);
    DoubleVector q = load(puts.yields, 0);
    DoubleVector above = load(height, 0);
    for (int point = 0; point < count; point++) {
      double root = points.roots()[point];
      DoubleVector distance = drift.fma(splat(root * root), above.add(load(depths, point)));
      DoubleVector stock = distance.mul(perDeviation.mul(points.perRoots()[point]));
      DoubleVector cash = deviation.fma(splat(root), stock);
      cash.intoArray(scores, point * LANES);
      stock.intoArray(scores, (count + point) * LANES);
      cash.mul(-0.5).fma(cash, r.mul(-root * root)).intoArray(bells, point * LANES);
      stock.mul(-0.5).fma(stock, q.mul(-root * root)).intoArray(bells, (count + point) * LANES);
    }
  }

  private void sum() {
    DoubleVector cash = splat(0);
    DoubleVector stock = splat(0);
    for (int point = 0; point < count; point++) {
      DoubleVector weight = splat(points.weights()[point]);
      cash = load(legs, point).fma(weight, cash);
      stock = load(legs, count + point).fma(weight, stock);
    }
    DoubleVector today = load(puts.depths, puts.depths.length / LANES - 1);
    cash.mul(load(puts.rate, 0))
        .sub(stock.mul(load(spot, 0)).mul(load(puts.yields, 0)))
        .max(0)
        .blend(Boundaries.EXERCISED, load(height, 0).add(today).compare(VectorOperators.LE, 0))
        .intoArray(premium, 0);
  }
}
