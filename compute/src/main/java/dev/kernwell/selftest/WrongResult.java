package dev.kernwell.selftest;

/** A wrong value, and no sign of other damage: unlike any other failure, it needs no new JVM. */
final class WrongResult extends RuntimeException {
  private static final long serialVersionUID = 1;

  WrongResult(String message) {
    super(message);
  }
}
