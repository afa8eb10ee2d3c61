/** Kernwell timed beside its peers and baselines. */
@NullMarked
package dev.kernwell.benchmarks;

import org.jspecify.annotations.NullMarked;
