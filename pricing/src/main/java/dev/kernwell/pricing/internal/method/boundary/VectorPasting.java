package dev.kernwell.pricing.internal.method.boundary;

import static dev.kernwell.pricing.internal.math.Vectors.LANES;
import static dev.kernwell.pricing.internal.math.Vectors.column;
import static dev.kernwell.pricing.internal.math.Vectors.load;
import static dev.kernwell.pricing.internal.math.Vectors.splat;
import static dev.kernwell.pricing.internal.method.boundary.PastingEquations.LEAST_SIDE;

import dev.kernwell.pricing.internal.math.Normal;
import dev.kernwell.pricing.internal.math.VectorFunctions;
import dev.kernwell.pricing.internal.math.VectorStages;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;

/** The Newton step of {@link PastingEquations}, for a put in each lane of a vector. */
final class VectorPasting {
  /** A vector for each node: the residual, and in the end the step. */
  final double[] steps;

  private final int nodes;
  private final int points;
  private final Collocation.Points table;
  private final VectorPuts puts;

  /** The roots of the times at all the points, then at each node's expiry. */
  final double[] roots;

  private final double[] perRoots;

  // A vector for each of those times. A bell is weighted in place, and so becomes a density.
  final double[] perSpreads;
  private final double[] discounts;
  final double[] scores;
  final double[] bells;
  final double[] shares;

  /** For each point the depth, then its exponential, then the pull's fall with it. */
  final double[] atPoints;

  // A vector for each node.
  private final double[] yielded;
  private final double[] pulls;
  private final double[] densitySums;
  final double[] perHelds;
  private final double[] perPulls;
  private final double[] perDensities;
  private final double[] diagonal;

  private final double[] jacobian;
  private final VectorStages preparation;
  private final VectorStages integrands;
  private final VectorStages linearisation;
  private final VectorStages solution;

  VectorPasting(Tier tier, VectorPuts puts) {
    this.puts = puts;
    nodes = tier.sizes().nodes();
    points = tier.sizes().points();
    Collocation tables = Collocation.of(tier);
    table = tables.equations();
    roots =
        DoubleStream.concat(Arrays.stream(table.roots()), Arrays.stream(tables.nodeRoots()))
            .toArray();
    perRoots = Arrays.stream(roots).map(root -> 1 / root).toArray();
    steps = column(nodes);
    perSpreads = column(roots.length);
    discounts = column(roots.length);
    scores = column(roots.length);
    bells = column(roots.length);
    shares = column(roots.length);
    atPoints = column(nodes * points);
    yielded = column(nodes);
    pulls = column(nodes);
    densitySums = column(nodes);
    perHelds = column(nodes);
    perPulls = column(nodes);
    perDensities = column(nodes);
    diagonal = column(nodes);
    jacobian = column(nodes * nodes);
    preparation = new VectorStages(this::scaleTimes, () -> VectorFunctions.exp(discounts));
    integrands =
        new VectorStages(
            () -> puts.interpolate(table, atPoints),
            this::standardise,
            () -> VectorFunctions.exp(bells),
            () -> VectorFunctions.exp(atPoints),
            () -> VectorFunctions.quickCumulative(scores, discounts, bells, shares));
    linearisation =
        new VectorStages(this::sumSides, this::compareSides, this::spread, this::factor);
    solution = new VectorStages(() -> VectorFunctions.log(steps), () -> solve(steps));
  }

  /** Works out what all the steps for the current puts share. */
  void prepare() {
    preparation.run();
  }

  /** Leaves Newton's step in {@link #steps}. */
  void findStep() {
    evaluate();
    linearise();
    solution.run();
  }

  /** Evaluates the integrands at the current depths. */
  void evaluate() {
    integrands.run();
  }

  /** Turns the integrands, which it overwrites, into the factors of the Jacobian. */
  void linearise() {
    linearisation.run();
  }

  private void scaleTimes() {
    DoubleVector perDeviation = splat(1).div(load(puts.deviation, 0));
    DoubleVector q = load(puts.yields, 0);
    for (int i = 0; i < roots.length; i++) {
      perDeviation.mul(perRoots[i]).intoArray(perSpreads, i * LANES);
      q.mul(-roots[i] * roots[i]).intoArray(discounts, i * LANES);
    }
  }

  private void standardise() {
    DoubleVector drift = load(puts.stockDrift, 0);
    DoubleVector decay = load(puts.yields, 0).neg();
    for (int node = 0; node < nodes; node++) {
      DoubleVector own = load(puts.depths, node);
      for (int point = node * points; point < (node + 1) * points; point++) {
        DoubleVector time = splat(roots[point] * roots[point]);
        DoubleVector score =
            drift.fma(time, load(atPoints, point).sub(own)).mul(load(perSpreads, point));
        score.intoArray(scores, point * LANES);
        score.mul(-0.5).fma(score, decay.mul(time)).intoArray(bells, point * LANES);
      }
      int end = nodes * points + node;
      DoubleVector span = splat(roots[end] * roots[end]);
      DoubleVector score = drift.fma(span, load(puts.logs, 0).sub(own)).mul(load(perSpreads, end));
      score.intoArray(scores, end * LANES);
      score.mul(-0.5).fma(score, decay.mul(span)).intoArray(bells, end * LANES);
    }
  }

  private void sumSides() {
    DoubleVector q = load(puts.yields, 0);
    DoubleVector larger = load(puts.rate, 0).max(q);
    double[] weights = table.weights();
    for (int node = 0; node < nodes; node++) {
      DoubleVector onTheWay = splat(0);
      DoubleVector pull = splat(0);
      DoubleVector densitySum = splat(0);
      DoubleVector steepnessSum = splat(0);
      for (int point = node * points; point < (node + 1) * points; point++) {
        DoubleVector perSpread = load(perSpreads, point);
        DoubleVector density =
            load(bells, point).mul(perSpread).mul(weights[point] * Normal.DENSITY_AT_ZERO);
        DoubleVector interest = load(atPoints, point).mul(larger).mul(density);
        DoubleVector gain = interest.sub(q.mul(density));
        DoubleVector steepness = gain.mul(load(scores, point).mul(perSpread));
        onTheWay = load(shares, point).fma(splat(weights[point]), onTheWay);
        pull = pull.add(gain);
        densitySum = densitySum.add(density);
        steepnessSum = steepnessSum.add(steepness);
        density.intoArray(bells, point * LANES);
        steepness.sub(interest).intoArray(atPoints, point * LANES);
      }
      onTheWay.mul(q).intoArray(yielded, node * LANES);
      pull.intoArray(pulls, node * LANES);
      densitySum.intoArray(densitySums, node * LANES);
      steepnessSum.intoArray(diagonal, node * LANES);
    }
  }

  /** Leaves the ratio of each equation's sides in {@link #steps}. */
  private void compareSides() {
    DoubleVector q = load(puts.yields, 0);
    VectorMask<Double> pays = q.compare(VectorOperators.GT, 0);
    for (int node = 0; node < nodes; node++) {
      int end = nodes * points + node;
      DoubleVector held = load(shares, end).add(splat(0).blend(load(yielded, node), pays));
      DoubleVector pull = load(pulls, node).sub(load(yielded, node).blend(0, pays)).max(LEAST_SIDE);
      DoubleVector perHeld = splat(1).div(held.max(LEAST_SIDE));
      DoubleVector perPull = splat(1).div(pull);
      DoubleVector perDensity = q.mul(perPull.blend(perHeld, pays));
      DoubleVector endDensity =
          load(bells, end).mul(load(perSpreads, end)).mul(Normal.DENSITY_AT_ZERO);
      DoubleVector own = perDensity.fma(load(densitySums, node), load(diagonal, node).mul(perPull));
      endDensity.fma(perHeld, own).intoArray(diagonal, node * LANES);
      pull.mul(perHeld).intoArray(steps, node * LANES);
      perHeld.intoArray(perHelds, node * LANES);
      perPull.intoArray(perPulls, node * LANES);
      perDensity.intoArray(perDensities, node * LANES);
    }
  }

  private void spread() {
    double[] basis = table.basis();
    for (int node = 0; node < nodes; node++) {
      DoubleVector perPull = load(perPulls, node);
      DoubleVector perDensity = load(perDensities, node);
      for (int k = 0; k < nodes; k += 2) {
        DoubleVector one = splat(0);
        DoubleVector next = splat(0);
        for (int point = node * points; point < (node + 1) * points; point++) {
          DoubleVector slope =
              load(bells, point).fma(perDensity, load(atPoints, point).mul(perPull));
          one = slope.fma(splat(basis[point * nodes + k]), one);
          next = slope.fma(splat(basis[point * nodes + k + 1]), next);
        }
        one.intoArray(jacobian, (node * nodes + k) * LANES);
        next.intoArray(jacobian, (node * nodes + k + 1) * LANES);
      }
      int own = node * nodes + node;
      load(jacobian, own).sub(load(diagonal, node)).intoArray(jacobian, own * LANES);
    }
  }

  /** Leaves the multipliers under an upper triangle, whose diagonal holds its reciprocals. */
  private void factor() {
    for (int pivot = 0; pivot < nodes; pivot++) {
      int top = pivot * nodes;
      DoubleVector perPivot = splat(1).div(load(jacobian, top + pivot));
      perPivot.intoArray(jacobian, (top + pivot) * LANES);
      for (int row = top + nodes; row < nodes * nodes; row += nodes) {
        DoubleVector factor = load(jacobian, row + pivot).mul(perPivot).neg();
        factor.intoArray(jacobian, (row + pivot) * LANES);
        for (int k = pivot + 1; k < nodes; k++) {
          factor
              .fma(load(jacobian, top + k), load(jacobian, row + k))
              .intoArray(jacobian, (row + k) * LANES);
        }
      }
    }
  }

  /** Replaces a right-hand side, a vector for each node, by the solution. */
  void solve(double[] side) {
    for (int node = 1; node < nodes; node++) {
      DoubleVector rest = load(side, node);
      for (int earlier = 0; earlier < node; earlier++) {
        rest = load(jacobian, node * nodes + earlier).fma(load(side, earlier), rest);
      }
      rest.intoArray(side, node * LANES);
    }
    for (int node = nodes - 1; node >= 0; node--) {
      DoubleVector rest = load(side, node);
      for (int later = nodes - 1; later > node; later--) {
        rest = load(jacobian, node * nodes + later).neg().fma(load(side, later), rest);
      }
      rest.mul(load(jacobian, node * nodes + node)).intoArray(side, node * LANES);
    }
  }
}
