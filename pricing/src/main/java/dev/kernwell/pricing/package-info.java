/**
 * Prices, Greeks, implied volatility and risk of European and American options. Start at {@link
 * dev.kernwell.pricing.Pricer}.
 *
 * <p>The model is Black-Scholes-Merton with cash dividends that drop the spot. Times are in years.
 * Rates, yields and volatilities are per year and continuous, as decimals: 0.05 is 5%.
 */
@NullMarked
package dev.kernwell.pricing;

import org.jspecify.annotations.NullMarked;
