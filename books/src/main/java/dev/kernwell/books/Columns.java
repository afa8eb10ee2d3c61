package dev.kernwell.books;

import dev.kernwell.pricing.OptionType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where one option of a row has each field. A row of an option chain holds two options. */
final class Columns {
  private final int[] byField = new int[Field.COUNT];
  private final @Nullable OptionType side;

  Columns(@Nullable OptionType side) {
    this.side = side;
    Arrays.fill(byField, -1);
  }

  /** Returns the field's column, or -1. */
  int of(Field field) {
    return byField[field.index];
  }

  boolean has(Field field) {
    return of(field) >= 0;
  }

  void set(Field field, int column) {
    byField[field.index] = column;
  }

  /** Returns the half of a chain that these columns are, or null for a plain book. */
  @Nullable OptionType side() {
    return side;
  }
}
