/** Sharing one job among devices and sub-devices. */
@NullMarked
package dev.kernwell.split;

import org.jspecify.annotations.NullMarked;
