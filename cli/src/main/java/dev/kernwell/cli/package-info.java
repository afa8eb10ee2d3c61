/** The kernwell command: parse, call the library, print. */
@NullMarked
package dev.kernwell.cli;

import org.jspecify.annotations.NullMarked;
