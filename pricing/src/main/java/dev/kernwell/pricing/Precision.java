package dev.kernwell.pricing;

/** The floating-point format that a pricer computes in. */
public enum Precision {
  /** 64 bits; the default. */
  DOUBLE,
  /** 32 bits: quicker on a GPU, and good to about 2e-5 of the strike. */
  SINGLE
}
