package dev.kernwell.pricing.internal.data;

import java.io.Serializable;

/**
 * Many sums in 24 bytes each, for where an {@code ExactSum}'s 600 would be too much. Each term is
 * cut into whole digits, which add up exactly and so in any order. That changes no term of 1 or
 * more, and rounds a smaller one to a multiple of 2^-52. Not thread-safe.
 */
public final class FixedPointSums implements Serializable {
  /** No term may be larger. */
  public static final double MAX_TERM = 1e21;

  /** The digits of a sum. */
  public static final int DIGITS = 3;

  /** The bits of a digit, which leave room in a long for two million terms. */
  public static final int DIGIT_BITS = 42;

  private static final long serialVersionUID = 1;
  private static final double BASE = 1L << DIGIT_BITS;
  private static final double LOWEST_UNIT = 0x1p-52;

  private final long[] digits;

  /** Makes so many sums of nothing. */
  public FixedPointSums(int count) {
    digits = new long[DIGITS * count];
  }

  /** Returns what a term is multiplied by to count in the units of a digit, the lowest being 0. */
  public static double perUnit(int digit) {
    return Math.scalb(1 / LOWEST_UNIT, -DIGIT_BITS * digit);
  }

  /** Adds a term to one sum. */
  public void add(int index, double term) {
    double units = term / LOWEST_UNIT;
    double middle = Math.rint(units / BASE);
    double high = Math.rint(middle / BASE);
    add(index, (long) Math.rint(units - middle * BASE), (long) (middle - high * BASE), (long) high);
  }

  /** Adds the digits of some terms to one sum. */
  public void add(int index, long low, long middle, long high) {
    int at = DIGITS * index;
    long first = digits[at] + low;
    long second = digits[at + 1] + middle + (first >> DIGIT_BITS);
    digits[at] = first & ((1L << DIGIT_BITS) - 1);
    digits[at + 1] = second & ((1L << DIGIT_BITS) - 1);
    digits[at + 2] = Math.addExact(digits[at + 2], high + (second >> DIGIT_BITS));
  }

  /** Adds one of some other sums to one of these. */
  public void add(int index, FixedPointSums others, int otherIndex) {
    int at = DIGITS * otherIndex;
    add(index, others.digits[at], others.digits[at + 1], others.digits[at + 2]);
  }

  /** Adds each of some other sums to the one of these that is listed at the same place. */
  public void add(int[] indices, FixedPointSums others, int[] otherIndices) {
    for (int i = 0; i < indices.length; i++) {
      add(indices[i], others, otherIndices[i]);
    }
  }

  /** Returns these sums, each with the same one of some others added. */
  public FixedPointSums plus(FixedPointSums others) {
    FixedPointSums both = new FixedPointSums(digits.length / DIGITS);
    System.arraycopy(digits, 0, both.digits, 0, digits.length);
    for (int index = 0; index < digits.length / DIGITS; index++) {
      both.add(index, others, index);
    }
    return both;
  }

  /** Returns one sum. */
  public double get(int index) {
    int at = DIGITS * index;
    return (((double) digits[at + 2] * BASE + (double) digits[at + 1]) * BASE + (double) digits[at])
        * LOWEST_UNIT;
  }
}
