/** Checks that tell whether a driver can be trusted. */
@NullMarked
package dev.kernwell.selftest;

import org.jspecify.annotations.NullMarked;
