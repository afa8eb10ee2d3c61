package dev.kernwell.books;

/** The character between the whole and the fractional part of a number. */
public enum DecimalMark {
  /** As in 1,234.5. */
  POINT,
  /** As in 1.234,5. */
  COMMA
}
