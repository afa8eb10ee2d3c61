package dev.kernwell.pricing.internal.method.boundary;

import static dev.kernwell.pricing.internal.math.Vectors.LANES;
import static dev.kernwell.pricing.internal.math.Vectors.column;
import static dev.kernwell.pricing.internal.math.Vectors.load;
import static dev.kernwell.pricing.internal.math.Vectors.splat;

import dev.kernwell.pricing.internal.math.Normal;
import dev.kernwell.pricing.internal.math.VectorStages;
import jdk.incubator.vector.DoubleVector;

/** {@link PastingEquations#findSlopes}, for a put in each lane of a vector. */
final class VectorDepthSlopes {
  // A vector for each node: first the derivative of its equation, and in the end that of its depth.
  final double[] byRate;
  final double[] byYield;
  final double[] byDeviation;

  private final int nodes;
  private final int points;
  private final double[] weights;
  private final VectorPuts puts;
  private final VectorPasting equations;
  private final double[] byDrift;
  private final double[] byLogInterest;
  private final double[] endDensities;
  private final VectorStages stages;

  VectorDepthSlopes(Tier tier, VectorPuts puts, VectorPasting equations) {
    this.puts = puts;
    this.equations = equations;
    nodes = tier.sizes().nodes();
    points = tier.sizes().points();
    weights = Collocation.of(tier).equations().weights();
    byRate = column(nodes);
    byYield = column(nodes);
    byDeviation = column(nodes);
    byDrift = column(nodes);
    byLogInterest = column(nodes);
    endDensities = column(nodes);
    stages =
        new VectorStages(
            equations::evaluate,
            this::startAtExpiry,
            this::addPoints,
            equations::linearise,
            this::changeToMarket,
            () -> equations.solve(byRate),
            () -> equations.solve(byYield),
            () -> equations.solve(byDeviation));
  }

  /** Finds the derivatives at the solved depths. */
  void find() {
    stages.run();
  }

  private void startAtExpiry() {
    for (int node = 0; node < nodes; node++) {
      int end = nodes * points + node;
      double span = equations.roots[end] * equations.roots[end];
      DoubleVector bell = load(equations.bells, end);
      DoubleVector density = bell.mul(load(equations.perSpreads, end)).mul(Normal.DENSITY_AT_ZERO);
      density.intoArray(endDensities, node * LANES);
      density.mul(-span).intoArray(byDrift, node * LANES);
      bell.mul(Normal.DENSITY_AT_ZERO)
          .mul(load(equations.scores, end))
          .intoArray(byDeviation, node * LANES);
      load(equations.shares, end).mul(span).intoArray(byYield, node * LANES);
    }
  }

  private void addPoints() {
    DoubleVector q = load(puts.yields, 0);
    DoubleVector larger = load(puts.rate, 0).max(q);
    for (int node = 0; node < nodes; node++) {
      DoubleVector driftSum = load(byDrift, node);
      DoubleVector deviationSum = load(byDeviation, node);
      DoubleVector yieldSum = load(byYield, node);
      DoubleVector interestSum = splat(0);
      for (int point = node * points; point < (node + 1) * points; point++) {
        DoubleVector time = splat(equations.roots[point] * equations.roots[point]);
        DoubleVector perSpread = load(equations.perSpreads, point);
        DoubleVector score = load(equations.scores, point);
        DoubleVector density =
            load(equations.bells, point)
                .mul(perSpread)
                .mul(weights[point] * Normal.DENSITY_AT_ZERO);
        DoubleVector interest = load(equations.atPoints, point).mul(larger).mul(density);
        DoubleVector forgone = q.mul(density);
        DoubleVector gain = interest.sub(forgone);
        DoubleVector fall = gain.mul(score.mul(perSpread)).add(forgone);
        DoubleVector shares =
            splat(1).sub(q.mul(time)).mul(weights[point]).mul(load(equations.shares, point));
        driftSum = driftSum.sub(fall.mul(time));
        deviationSum = deviationSum.add(fall.mul(score).div(perSpread).sub(gain));
        interestSum = interestSum.add(interest);
        yieldSum = yieldSum.sub(density.add(time.mul(gain)).add(shares));
      }
      driftSum.intoArray(byDrift, node * LANES);
      deviationSum.intoArray(byDeviation, node * LANES);
      yieldSum.intoArray(byYield, node * LANES);
      interestSum.intoArray(byLogInterest, node * LANES);
    }
  }

  /** The sums are by the drift and by logs, on which rate, yield and deviation all act. */
  private void changeToMarket() {
    DoubleVector startByRate = puts.startByRate();
    DoubleVector startByYield = puts.startByYield();
    DoubleVector deviation = load(puts.deviation, 0);
    for (int node = 0; node < nodes; node++) {
      DoubleVector drift = load(byDrift, node);
      DoubleVector interest = load(byLogInterest, node);
      DoubleVector start = load(endDensities, node).neg().sub(interest);
      DoubleVector perHeld = load(equations.perHelds, node);
      DoubleVector rate = drift.add(interest.div(load(puts.rate, 0))).add(start.mul(startByRate));
      DoubleVector yields = load(byYield, node).sub(drift).add(start.mul(startByYield));
      DoubleVector spread = load(byDeviation, node).div(deviation).add(deviation.mul(drift));
      rate.mul(perHeld).intoArray(byRate, node * LANES);
      yields.mul(perHeld).intoArray(byYield, node * LANES);
      spread.mul(perHeld).intoArray(byDeviation, node * LANES);
    }
  }
}
