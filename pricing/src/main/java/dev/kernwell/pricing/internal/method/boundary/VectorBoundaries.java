package dev.kernwell.pricing.internal.method.boundary;

import static dev.kernwell.pricing.internal.math.Vectors.LANES;
import static dev.kernwell.pricing.internal.math.Vectors.column;
import static dev.kernwell.pricing.internal.math.Vectors.load;
import static dev.kernwell.pricing.internal.math.Vectors.splat;

import dev.kernwell.pricing.internal.math.VectorFunctions;
import dev.kernwell.pricing.internal.math.VectorStages;
import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;

/** {@link ScalarBoundary}, bit for bit, for a put in each lane of a vector. */
final class VectorBoundaries implements Boundaries {
  private final Tier tier;
  private final double[] nodeRoots;
  private final VectorPuts puts;
  private final VectorPasting equations;
  private final VectorPremiums integral;
  private final VectorSlopes derivatives;
  private final double[] tails;

  /** For each lane, how much of the next step to take; 0 once it has settled. */
  private final double[] shares = column(1);

  private final double[] sizes = column(1);
  private final VectorStages guess;
  private final VectorStages step;

  VectorBoundaries(Tier tier) {
    this.tier = tier;
    nodeRoots = Collocation.of(tier).nodeRoots();
    puts = new VectorPuts(nodeRoots.length);
    equations = new VectorPasting(tier, puts);
    integral = new VectorPremiums(tier, puts);
    derivatives =
        new VectorSlopes(tier, puts, integral, new VectorDepthSlopes(tier, puts, equations));
    tails = column(nodeRoots.length);
    guess =
        new VectorStages(
            () -> VectorFunctions.log(puts.logs),
            this::findOdds,
            () -> VectorFunctions.log(tails),
            this::guessDepths,
            equations::prepare);
    step = new VectorStages(equations::findStep, this::takeStep);
  }

  @Override
  public int lanes() {
    return LANES;
  }

  @Override
  public void solve(ScaledPut[] each) {
    puts.set(each);
    guess.run();
    Arrays.fill(shares, 1);
    step.run();
    boolean unsettled = true;
    for (int steps = 1; steps < Tier.MOST_NEWTON_STEPS && unsettled; steps++) {
      step.run();
      unsettled = false;
      for (int lane = 0; lane < LANES; lane++) {
        if (shares[lane] > 0) {
          shares[lane] *= tier.shareOfNextStep(each[lane], sizes[lane]);
          unsettled |= shares[lane] > 0;
        }
      }
    }
    integral.prepare();
  }

  @Override
  public boolean isSettled(int lane) {
    return shares[lane] == 0;
  }

  @Override
  public void premiums(double[] spots) {
    integral.values(spots);
  }

  @Override
  public void slopes(Slopes[] slopes) {
    derivatives.find(slopes);
  }

  /** The part of {@link FirstGuess} before its logarithm. */
  private void findOdds() {
    DoubleVector rate = load(puts.rate, 0);
    DoubleVector deviation = load(puts.deviation, 0);
    DoubleVector carry = rate.sub(load(puts.yields, 0)).max(0).mul(FirstGuess.GUESS_CARRY);
    DoubleVector interest = rate.mul(deviation).mul(FirstGuess.GUESS_INTEREST);
    for (int node = 0; node < nodeRoots.length; node++) {
      DoubleVector root = splat(nodeRoots[node]);
      deviation.div(interest.mul(root).add(carry).mul(root)).add(1).intoArray(tails, node * LANES);
    }
  }

  private void guessDepths() {
    for (int node = 0; node < nodeRoots.length; node++) {
      DoubleVector spread = load(puts.deviation, 0).mul(nodeRoots[node]);
      DoubleVector tail = load(tails, node).mul(FirstGuess.GUESS_TAIL).sqrt();
      DoubleVector beyond = tail.mul(spread).add(load(puts.logs, 0)).max(0);
      DoubleVector least = spread.mul(FirstGuess.GUESS_LEAST);
      DoubleVector convexity = spread.mul(FirstGuess.GUESS_CONVEXITY).mul(spread);
      DoubleVector free = beyond.mul(beyond).add(least.mul(least)).sqrt().add(convexity);
      DoubleVector share = free.div(load(puts.logs, 1));
      free.div(share.mul(share.sub(FirstGuess.GUESS_BEND)).add(1).sqrt())
          .intoArray(puts.depths, node * LANES);
    }
  }

  private void takeStep() {
    DoubleVector share = load(shares, 0);
    DoubleVector deepest = load(puts.logs, 1).mul(Tier.OVERSHOOT);
    DoubleVector largest = splat(0);
    for (int node = 0; node < nodeRoots.length; node++) {
      DoubleVector whole = load(equations.steps, node);
      DoubleVector depth = load(puts.depths, node);
      largest = largest.max(whole.abs().mul(nodeRoots[node]));
      DoubleVector moved = whole.max(depth.mul(-0.5)).min(depth).mul(share).add(depth).min(deepest);
      moved.blend(depth, share.eq(0)).intoArray(puts.depths, node * LANES);
    }
    largest.div(load(puts.depths, nodeRoots.length - 1)).intoArray(sizes, 0);
  }
}
