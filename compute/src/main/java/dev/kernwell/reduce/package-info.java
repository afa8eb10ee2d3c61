/** Sums, products, minima, maxima and exact sums of device arrays. */
@NullMarked
package dev.kernwell.reduce;

import org.jspecify.annotations.NullMarked;
