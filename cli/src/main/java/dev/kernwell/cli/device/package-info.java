/** Commands about devices and their programs. */
@NullMarked
package dev.kernwell.cli.device;

import org.jspecify.annotations.NullMarked;
