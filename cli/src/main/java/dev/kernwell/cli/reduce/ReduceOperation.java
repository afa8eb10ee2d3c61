package dev.kernwell.cli.reduce;

import dev.kernwell.reduce.Reduction;
import java.util.Locale;

/** The reductions of one array that the command line offers. */
public enum ReduceOperation {
  SUM,
  PRODUCT,
  MIN,
  MAX,
  ARGMIN,
  ARGMAX;

  /** Refuses {@code --exact} for an operation that has no exact form. */
  public void checkExact(boolean exact) {
    if (exact && this != SUM) {
      throw new IllegalArgumentException("--exact applies to sum, not to " + this);
    }
  }

  /** Returns the reduction. Sums of integers are exact with or without being asked. */
  public Reduction on(NumberType type, boolean exact) {
    return switch (this) {
      case SUM ->
          exact && type.isFloating()
              ? Reduction.exactSum(type.elements())
              : Reduction.sum(type.elements());
      case PRODUCT -> Reduction.product(type.elements());
      case MIN -> Reduction.min(type.elements());
      case MAX -> Reduction.max(type.elements());
      case ARGMIN -> Reduction.argMin(type.elements());
      case ARGMAX -> Reduction.argMax(type.elements());
    };
  }

  boolean findsIndex() {
    return this == ARGMIN || this == ARGMAX;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
