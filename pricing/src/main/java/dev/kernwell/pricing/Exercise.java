package dev.kernwell.pricing;

/** When an option may be exercised. */
public enum Exercise {
  /** At any time up to expiry. */
  AMERICAN,
  /** At expiry only. */
  EUROPEAN
}
