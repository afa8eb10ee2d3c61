package dev.kernwell.reduce;

/** Folds a device array into one value. */
public final class Reduction {
  private Reduction() {}
}
