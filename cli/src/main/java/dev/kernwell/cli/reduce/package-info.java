/** Reductions of files. */
@NullMarked
package dev.kernwell.cli.reduce;

import org.jspecify.annotations.NullMarked;
