package dev.kernwell.cli.reduce;

import dev.kernwell.ElementType;
import java.util.Locale;

/** The values of {@code --type}. */
public enum NumberType {
  F32,
  F64,
  I32,
  I64;

  /** Returns the library's name for this type. */
  public ElementType<?> elements() {
    return switch (this) {
      case F32 -> ElementType.FLOAT;
      case F64 -> ElementType.DOUBLE;
      case I32 -> ElementType.INT;
      case I64 -> ElementType.LONG;
    };
  }

  /** Returns the size of one number. */
  public int bytes() {
    return elements().byteSize();
  }

  /** Tells whether this is {@code f32} or {@code f64}. */
  public boolean isFloating() {
    return this == F32 || this == F64;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
