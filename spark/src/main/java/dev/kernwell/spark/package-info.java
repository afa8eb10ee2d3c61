/**
 * Prices, Greeks, implied volatility and risk of option books held in Apache Spark DataFrames.
 * Start at {@link dev.kernwell.spark.SparkPricer}.
 */
@NullMarked
package dev.kernwell.spark;

import org.jspecify.annotations.NullMarked;
