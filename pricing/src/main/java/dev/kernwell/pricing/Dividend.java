package dev.kernwell.pricing;

/**
 * A cash dividend, at which the stock drops to {@code max(spot - amount, 0)}. It counts for an
 * option when {@code 0 < years <= expiry}.
 *
 * @param years time from now to the ex-dividend date
 * @param amount cash per share, in the currency of the spot
 */
public record Dividend(double years, double amount) {}
