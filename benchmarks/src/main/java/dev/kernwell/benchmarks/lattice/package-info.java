/** The lattice pricer beside its baselines. */
@NullMarked
package dev.kernwell.benchmarks.lattice;

import org.jspecify.annotations.NullMarked;
