package dev.kernwell.pricing.internal.method.boundary;

import static dev.kernwell.pricing.internal.math.Vectors.LANES;
import static dev.kernwell.pricing.internal.math.Vectors.column;
import static dev.kernwell.pricing.internal.math.Vectors.load;
import static dev.kernwell.pricing.internal.math.Vectors.splat;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;

/** A {@link ScaledPut} in each lane, and the depths of its boundary. Each field is one vector. */
final class VectorPuts {
  final double[] rate = column(1);
  final double[] yields = column(1);
  final double[] deviation = column(1);
  final double[] stockDrift = column(1);
  final double[] start = column(1);

  /** The log of the start, then the depth of the perpetual boundary. */
  final double[] logs = column(2);

  /** A vector for each node. */
  final double[] depths;

  VectorPuts(int nodes) {
    depths = column(nodes);
  }

  /** Takes the puts; {@link #logs} still needs its logarithm. */
  void set(ScaledPut[] puts) {
    for (int lane = 0; lane < LANES; lane++) {
      ScaledPut put = puts[lane];
      rate[lane] = put.rate();
      yields[lane] = put.yield();
      deviation[lane] = put.deviation();
      stockDrift[lane] = put.stockDrift();
      start[lane] = put.start();
      logs[lane] = start[lane];
      logs[LANES + lane] = start[lane] * (1 + 1 / put.perpetualPower());
    }
  }

  /** Returns {@link ScaledPut#startByRate}. */
  DoubleVector startByRate() {
    return splat(0).blend(splat(1).div(load(rate, 0)), load(rate, 0).lt(load(yields, 0)));
  }

  /** Returns {@link ScaledPut#startByYield}. */
  DoubleVector startByYield() {
    return splat(0).blend(splat(-1).div(load(yields, 0)), load(rate, 0).lt(load(yields, 0)));
  }

  /** Stores the depth at each of some points. */
  void interpolate(Collocation.Points points, double[] into) {
    double[] basis = points.basis();
    int nodes = depths.length / LANES;
    int count = points.roots().length;
    Arrays.fill(into, 0);
    for (int node = 0; node < nodes; node += 2) {
      DoubleVector one = load(depths, node);
      DoubleVector next = load(depths, node + 1);
      for (int point = 0; point < count; point++) {
        int at = point * nodes + node;
        DoubleVector sum = one.fma(splat(basis[at]), load(into, point));
        next.fma(splat(basis[at + 1]), sum).intoArray(into, point * LANES);
      }
    }
  }
}
