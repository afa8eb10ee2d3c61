package dev.kernwell.cli.reduce;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A regular file in the machine's byte order, mapped a window at a time and never copied. */
final class MappedNumbers implements NumberSource {
  private static final long BLOCKS_IN_WINDOW = 64;

  private final BinaryLayout layout;
  private final FileChannel channel;
  private final long bytes;
  private long consumed;
  private Arena window = Arena.ofShared();

  MappedNumbers(Path file, BinaryLayout layout) throws IOException {
    this.layout = layout;
    bytes = Files.size(file) - layout.offset();
    layout.checkSize(bytes);
    channel = FileChannel.open(file);
  }

  @Override
  public NumberType type() {
    return layout.type();
  }

  @Override
  public long count() {
    return bytes / type().bytes();
  }

  @Override
  public MemorySegment nextBatch() throws IOException {
    window.close();
    window = Arena.ofShared();
    long size = Math.min(bytes - consumed, BLOCKS_IN_WINDOW * BLOCK * type().bytes());
    long position = layout.offset() + consumed;
    consumed += size;
    return channel.map(FileChannel.MapMode.READ_ONLY, position, size, window);
  }

  @Override
  public void close() throws IOException {
    window.close();
    channel.close();
  }
}
