package dev.kernwell.benchmarks.lattice;

import dev.kernwell.benchmarks.Measure;
import dev.kernwell.pricing.engine.Workers;
import dev.kernwell.pricing.engine.jvm.JvmEngine;
import dev.kernwell.pricing.engine.jvm.Simd;
import dev.kernwell.pricing.lattice.Level;
import dev.kernwell.pricing.lattice.Limits;
import dev.kernwell.pricing.lattice.Rows;
import dev.kernwell.pricing.lattice.Scheme;
import dev.kernwell.pricing.lattice.Sweep;

/** Counts the nodes that an option needs when it shares no vector, for shares of a chip's limit. */
final class Nodes implements Level, Sweep {
  private static final int SAMPLE = 1024;

  private long count;

  private Nodes() {}

  /** Prints the mean over the first rows, in double precision. */
  static void print(String name, Rows rows, Scheme scheme) {
    Nodes nodes = new Nodes();
    try (Workers one = new Workers(1)) {
      new JvmEngine(new Limits(scheme, false), new Simd(nodes, nodes, "counting"), one)
          .value(rows, 0, SAMPLE, new double[1][SAMPLE]);
    }
    Measure.print(name + ", nodes", (double) nodes.count / SAMPLE, "nodes", "counted");
  }

  @Override
  public int lanes() {
    return 1;
  }

  @Override
  public int sweep(double[] terms, double[] row, int skip, int length) {
    count += (long) DEPTH * length;
    return Sweep.SCALAR.sweep(terms, row, skip, length);
  }

  @Override
  public void hold(double[] later, double[] next, int from, int to, double weight) {
    count += to - from + 1;
    Level.SCALAR.hold(later, next, from, to, weight);
  }

  @Override
  public void holdOrExercise(
      double[] later, double[] next, int from, int to, double weight, double[] spots, Terms terms) {
    count += to - from + 1;
    Level.SCALAR.holdOrExercise(later, next, from, to, weight, spots, terms);
  }
}
