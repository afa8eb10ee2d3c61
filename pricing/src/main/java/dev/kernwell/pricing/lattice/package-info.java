/**
 * The finance: closed forms, lattices and Greeks. The kernels repeat it, and tests hold the two
 * together.
 */
@NullMarked
package dev.kernwell.pricing.lattice;

import org.jspecify.annotations.NullMarked;
