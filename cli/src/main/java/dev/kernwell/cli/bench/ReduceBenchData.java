package dev.kernwell.cli.bench;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.kernwell.cli.reduce.NumberType;
import dev.kernwell.cli.reduce.ReduceOperation;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/**
 * The numbers that {@code bench reduce} reduces. They are random whole numbers as wide as the type
 * holds exactly, so sums do round, yet integer arithmetic gives the true result independently.
 */
record ReduceBenchData(ReduceOperation operation, NumberType type, long length) {
  private static final int LOW_BITS = 26;

  long bytes() {
    return length * type.bytes();
  }

  private int bits() {
    return type == NumberType.F64 ? Double.PRECISION : Float.PRECISION;
  }

  /** For a product, signs and one final 3; anything else would overflow or vanish. */
  private long valueAt(long index) {
    long random = new SplittableRandom(index).nextLong();
    if (operation == ReduceOperation.PRODUCT) {
      return index == length - 1 ? 3 : (random >> 63) | 1;
    }
    return random >> (Long.SIZE - bits());
  }

  /** Fills the segment with the numbers from index {@code first} on. */
  void fill(MemorySegment segment, long first) {
    for (long i = 0; i < segment.byteSize() / type.bytes(); i++) {
      long value = valueAt(first + i);
      switch (type) {
        case F32 -> segment.setAtIndex(JAVA_FLOAT, i, (float) value);
        case F64 -> segment.setAtIndex(JAVA_DOUBLE, i, (double) value);
        case I32 -> segment.setAtIndex(JAVA_INT, i, (int) value);
        case I64 -> segment.setAtIndex(JAVA_LONG, i, value);
      }
    }
  }

  /** An ordinary floating-point sum may be off by rounding; everything else must be equal. */
  boolean areRight(List<Number> results, boolean exact) {
    BigInteger expected = expected();
    return results.stream().allMatch(result -> matches(result, expected, exact));
  }

  private boolean matches(Number result, BigInteger expected, boolean exact) {
    if (result instanceof Long whole) {
      return expected.equals(BigInteger.valueOf(whole));
    }
    double nearest = type == NumberType.F32 ? expected.floatValue() : expected.doubleValue();
    // The partial sums of random terms grow as the root of their count, and so does an ulp of them.
    double tolerance =
        operation == ReduceOperation.SUM && !exact ? 256 * Math.sqrt((double) length) : 0;
    return Math.abs(result.doubleValue() - nearest) <= tolerance;
  }

  private BigInteger expected() {
    return switch (operation) {
      case SUM ->
          BigInteger.valueOf(values().map(value -> value >> LOW_BITS).sum())
              .shiftLeft(LOW_BITS)
              .add(BigInteger.valueOf(values().map(value -> value & ((1L << LOW_BITS) - 1)).sum()));
      case PRODUCT -> BigInteger.valueOf(values().reduce(1, Math::multiplyExact));
      case MIN -> BigInteger.valueOf(values().min().orElseThrow());
      case MAX -> BigInteger.valueOf(values().max().orElseThrow());
      case ARGMIN -> indexOf(values().min().orElseThrow());
      case ARGMAX -> indexOf(values().max().orElseThrow());
    };
  }

  private LongStream values() {
    return LongStream.range(0, length).parallel().map(this::valueAt);
  }

  private BigInteger indexOf(long value) {
    return BigInteger.valueOf(
        LongStream.range(0, length).filter(i -> valueAt(i) == value).findFirst().orElseThrow());
  }
}
