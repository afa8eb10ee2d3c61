package dev.kernwell.pricing.engine.jvm;

import dev.kernwell.pricing.lattice.Level;
import dev.kernwell.pricing.lattice.Sweep;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The processor's vectors. Loaded only where the Vector API is present. */
final class Vectors {
  static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
  static final int LANES = SPECIES.length();

  /**
   * Without the instruction, a fused multiply-add runs through BigDecimal. On x86 it comes with
   * 256-bit vectors; Arm always has it.
   */
  private static final boolean FUSED =
      LANES >= 4 || System.getProperty("os.arch", "").equals("aarch64");

  private Vectors() {}

  static Simd loops() {
    if (LANES < 2 || LANES > Level.SLACK) {
      return new Simd(Level.SCALAR, Sweep.SCALAR, "scalar; this processor's vectors do not suit");
    }
    return new Simd(new VectorLevel(), new VectorSweep(), SPECIES.vectorBitSize() + "-bit vectors");
  }

  /** Returns {@code a * b + c}. */
  static DoubleVector multiplyAdd(DoubleVector a, DoubleVector b, DoubleVector c) {
    return FUSED ? a.fma(b, c) : a.mul(b).add(c);
  }
}
