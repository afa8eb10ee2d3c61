package dev.kernwell.split;

import java.util.Arrays;

/** How one run of a {@link SharedJob} fell to its workers. Immutable. */
public final class Shares {
  /** Elements a nanosecond; 0 where unknown. */
  final double[] speeds;

  private final long[] elements;

  Shares(long[] elements, double[] speeds) {
    this.elements = elements;
    this.speeds = speeds;
  }

  /** The number of elements done by the worker at this place in the list. */
  public long elements(int worker) {
    return elements[worker];
  }

  @Override
  public String toString() {
    return Arrays.toString(elements);
  }
}
