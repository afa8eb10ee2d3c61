/** The driver self-test's command and reports. */
@NullMarked
package dev.kernwell.cli.selftest;

import org.jspecify.annotations.NullMarked;
