/** Kernel signatures, and the stored form of built programs. */
@NullMarked
package dev.kernwell.internal.program;

import org.jspecify.annotations.NullMarked;
