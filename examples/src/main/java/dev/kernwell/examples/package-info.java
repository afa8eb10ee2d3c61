/** Turns the Java blocks of the docs into programs, for the tests and the install check. */
@NullMarked
package dev.kernwell.examples;

import org.jspecify.annotations.NullMarked;
