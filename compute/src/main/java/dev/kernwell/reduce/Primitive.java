package dev.kernwell.reduce;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.kernwell.ElementType;
import dev.kernwell.reduce.Operation.Variable;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;

/** The element types that the built-in reductions take. */
enum Primitive {
  FLOAT,
  DOUBLE,
  INT,
  LONG;

  static Primitive of(ElementType<?> type) {
    Objects.requireNonNull(type, "type");
    for (Primitive primitive : values()) {
      if (primitive.type().equals(type)) {
        return primitive;
      }
    }
    throw new IllegalArgumentException(
        "the built-in reductions take FLOAT, DOUBLE, INT or LONG, not "
            + type
            + ": use Reduction.custom for other types");
  }

  ElementType<?> type() {
    return switch (this) {
      case FLOAT -> ElementType.FLOAT;
      case DOUBLE -> ElementType.DOUBLE;
      case INT -> ElementType.INT;
      case LONG -> ElementType.LONG;
    };
  }

  String openClName() {
    return type().openClName();
  }

  boolean isFloating() {
    return this == FLOAT || this == DOUBLE;
  }

  List<Variable> asInputs(boolean two) {
    Variable first = new Variable("x", type());
    return two ? List.of(first, new Variable("y", type())) : List.of(first);
  }

  /** Reads a float or a double. */
  double doubleAt(MemorySegment elements, long index) {
    return this == FLOAT
        ? elements.getAtIndex(JAVA_FLOAT_UNALIGNED, index)
        : elements.getAtIndex(JAVA_DOUBLE_UNALIGNED, index);
  }

  /** Reads an int or a long, or the bits of a float or a double, extending the sign. */
  long bitsAt(MemorySegment elements, long index) {
    return this == INT || this == FLOAT
        ? elements.getAtIndex(JAVA_INT_UNALIGNED, index)
        : elements.getAtIndex(JAVA_LONG_UNALIGNED, index);
  }

  /** The number with these bits; an int widens to a long. */
  Number fromBits(long bits) {
    return switch (this) {
      case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) bits));
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(bits));
      case INT, LONG -> Long.valueOf(bits);
    };
  }
}
