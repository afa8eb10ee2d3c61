package dev.kernwell.reduce;

import dev.kernwell.ElementType;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The product of ints or longs, as a sign and a magnitude that saturates instead of wrapping. */
record IntegerProduct(Primitive element) implements Operation {
  private static final long SATURATED = -1;

  @Override
  public String label() {
    return "product of " + element.openClName();
  }

  @Override
  public List<Variable> inputs() {
    return element.asInputs(false);
  }

  @Override
  public ElementType<?> resultType() {
    return ElementType.LONG;
  }

  @Override
  public int stateWords() {
    return 2;
  }

  @Override
  public void writeTo(KernelSource source) {
    source.include("integer_product.cl");
  }

  @Override
  public boolean mayOverflow(long count) {
    return true;
  }

  @Override
  public Subtotal decode(long[] words) {
    return new Saturating(this, words[0], words[1] != 0);
  }

  @Override
  public Subtotal foldInJava(MemorySegment[] inputs, long from, long to) {
    long magnitude = 1;
    boolean negative = false;
    for (long i = from; i < to; i++) {
      long factor = element.bitsAt(inputs[0], i);
      magnitude = multiply(magnitude, factor < 0 ? -factor : factor);
      negative ^= factor < 0;
    }
    return new Saturating(this, magnitude, negative);
  }

  private static long multiply(long unsignedA, long unsignedB) {
    return Math.unsignedMultiplyHigh(unsignedA, unsignedB) == 0 ? unsignedA * unsignedB : SATURATED;
  }

  private record Saturating(IntegerProduct product, long magnitude, boolean negative)
      implements Subtotal {
    @Override
    public Number value() {
      if (magnitude < 0 && !(negative && magnitude == Long.MIN_VALUE)) {
        throw new ArithmeticException(
            "the " + product.label() + " does not fit in a 64-bit integer");
      }
      return negative ? -magnitude : magnitude;
    }

    @Override
    public Subtotal followedBy(Subtotal next, long shift) {
      Saturating other = (Saturating) next;
      return new Saturating(
          product, multiply(magnitude, other.magnitude), negative ^ other.negative);
    }
  }
}
