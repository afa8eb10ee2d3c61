/** Prices option books. */
@NullMarked
package dev.kernwell.pricing;

import org.jspecify.annotations.NullMarked;
