package dev.kernwell.cli.reduce;

import dev.kernwell.cli.common.Messages;
import java.io.IOException;
import java.nio.ByteOrder;

/**
 * How the numbers lie in a raw or {@code .npy} file.
 *
 * @param offset the bytes before the first number
 * @param promised how many numbers the header gives, or -1 if they run to the end of the file
 */
record BinaryLayout(String name, NumberType type, ByteOrder order, long offset, long promised) {
  /** Refuses the file unless it is right for its numbers to take this many bytes in all. */
  void checkSize(long bytes) throws IOException {
    if (promised < 0 && bytes % type.bytes() != 0) {
      throw new IOException(
          "%s is truncated, or is not raw %s: its size, %s, is not a multiple of %s"
              .formatted(name, type, Messages.count(bytes, "byte"), type.bytes()));
    }
    if (promised >= 0 && bytes < promised * type.bytes()) {
      throw new IOException(
          "%s is truncated: its header promises %s, but it holds %s"
              .formatted(
                  name,
                  Messages.count(promised, "number"),
                  Messages.count(bytes / type.bytes(), "number")));
    }
    if (promised >= 0 && bytes > promised * type.bytes()) {
      throw new IOException(
          "%s has more data than the %s in its header; save one array to a file"
              .formatted(name, Messages.count(promised, "number")));
    }
  }
}
