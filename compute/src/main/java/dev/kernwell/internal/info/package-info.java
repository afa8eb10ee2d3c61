/** The tables of platform and device properties, and their decoding. */
@NullMarked
package dev.kernwell.internal.info;

import org.jspecify.annotations.NullMarked;
