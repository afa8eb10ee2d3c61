/** Commands that read an option book. */
@NullMarked
package dev.kernwell.cli.book;

import org.jspecify.annotations.NullMarked;
