package dev.kernwell.pricing.engine.jvm;

import dev.kernwell.pricing.lattice.Level;
import dev.kernwell.pricing.lattice.Sweep;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The processor's vectors. Loaded only where the Vector API is present. */
final class Vectors {
  static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
  static final int LANES = SPECIES.length();

  private Vectors() {}

  static Simd loops() {
    if (LANES < 2 || LANES > Level.SLACK) {
      return new Simd(Level.SCALAR, Sweep.SCALAR, "scalar; this processor's vectors do not suit");
    }
    String description = SPECIES.vectorBitSize() + "-bit vectors";
    // With 128 bits on x86, masks and fused multiply-adds run far slower than plain loops.
    return LANES == 2 && !System.getProperty("os.arch", "").equals("aarch64")
        ? new Simd(new PairLevel(), new PairSweep(), description)
        : new Simd(new VectorLevel(), new VectorSweep(), description);
  }
}
