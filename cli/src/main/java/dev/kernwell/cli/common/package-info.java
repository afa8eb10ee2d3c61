/** What several commands share: device flags, streams, progress and safe output. */
@NullMarked
package dev.kernwell.cli.common;

import org.jspecify.annotations.NullMarked;
