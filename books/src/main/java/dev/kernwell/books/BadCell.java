package dev.kernwell.books;

/** Ends the reading of one row. A book may have millions of these, so it has no stack trace. */
final class BadCell extends Exception {
  private static final long serialVersionUID = 1L;

  final Field field;
  final String reason;

  BadCell(Field field, String reason) {
    super(reason, null, false, false);
    this.field = field;
    this.reason = reason;
  }
}
