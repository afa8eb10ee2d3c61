package dev.kernwell.pricing.engine.jvm;

import dev.kernwell.pricing.lattice.Level;
import dev.kernwell.pricing.lattice.Sweep;

/** The hot loops that suit this JVM, and a description for people. */
public record Simd(Level level, Sweep sweep, String description) {
  /** The loops that need no Vector API. */
  public static final Simd SCALAR =
      new Simd(Level.SCALAR, Sweep.SCALAR, "scalar; --add-modules jdk.incubator.vector is faster");

  /** Returns the vector loops if the Vector API is there, and otherwise the scalar ones. */
  public static Simd best() {
    try {
      // Unlike the boot layer, the class loader also knows a module that was loaded later.
      Class<?> vector = Class.forName("jdk.incubator.vector.DoubleVector");
      Simd.class.getModule().addReads(vector.getModule());
    } catch (ClassNotFoundException absent) {
      return SCALAR;
    }
    return Vectors.loops();
  }
}
