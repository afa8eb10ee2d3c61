package dev.kernwell.pricing;

/** What an option gives the right to do. */
public enum OptionType {
  /** Buy the stock at the strike. */
  CALL,
  /** Sell the stock at the strike. */
  PUT
}
