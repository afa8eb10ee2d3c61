package dev.kernwell.cli.reduce;

import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The numbers of a file, a bounded batch at a time. */
interface NumberSource extends Closeable {
  /**
   * Numbers that one worker reduces at once. Every batch but the last holds whole blocks, so the
   * rounding of an ordinary sum depends neither on the kind of file nor on the number of workers.
   */
  int BLOCK = 1 << 19;

  NumberType type();

  /** Returns how many numbers there are in all, or -1 if that is known only at the end. */
  long count();

  /**
   * Returns the next numbers in the machine's byte order, or none at the end. Any thread may read
   * them until the next call.
   */
  MemorySegment nextBatch() throws IOException;

  /** Returns what the user should know about how the file was read, once it has been. */
  default List<String> remarks() {
    return List.of();
  }
}
