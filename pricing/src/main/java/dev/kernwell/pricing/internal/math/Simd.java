package dev.kernwell.pricing.internal.math;

/** Which kind of hot loop suits this JVM, and a description for people. */
public record Simd(Kind kind, String description) {
  /** The loops that need no Vector API. */
  public static final Simd SCALAR = scalar("--add-modules jdk.incubator.vector is faster");

  /** The kinds of loop. */
  public enum Kind {
    /** Plain Java. */
    SCALAR,
    /** Two lanes on x86, where masks and fused multiply-adds run far slower than plain loops. */
    PAIRS,
    /** The whole Vector API. */
    VECTORS
  }

  /** Returns vectors if the Vector API is there and will be compiled, and otherwise why not. */
  public static Simd best() {
    try {
      // Unlike the boot layer, the class loader also knows a module that was loaded later.
      Class<?> vector = Class.forName("jdk.incubator.vector.DoubleVector");
      Simd.class.getModule().addReads(vector.getModule());
    } catch (ClassNotFoundException absent) {
      return SCALAR;
    }
    if (!Jit.compilesVectors()) {
      return scalar("vectors need the C2 compiler, which this JVM does not run");
    }
    boolean pairs = Vectors.LANES == 2 && !System.getProperty("os.arch", "").equals("aarch64");
    if (Vectors.LANES < 2 || Vectors.LANES > Vectors.MAX_LANES || !(pairs || Jit.fusesProducts())) {
      return scalar("this processor's vectors do not suit");
    }
    return new Simd(
        pairs ? Kind.PAIRS : Kind.VECTORS, Vectors.LANES * Double.SIZE + "-bit vectors");
  }

  /** Returns the share of a 512-bit vector that these loops fill. */
  public double shareOfWidest() {
    return (kind == Kind.VECTORS ? Vectors.LANES : 1.0) / Vectors.MAX_LANES;
  }

  private static Simd scalar(String reason) {
    return new Simd(Kind.SCALAR, "scalar; " + reason);
  }
}
