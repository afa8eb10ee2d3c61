/** Generated workloads, timed and checked. */
@NullMarked
package dev.kernwell.cli.bench;

import org.jspecify.annotations.NullMarked;
