package dev.kernwell.cli.reduce;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;

/** Binary numbers that cannot be mapped: from a pipe, or in the other byte order. */
final class StreamedNumbers implements NumberSource {
  private static final long BLOCKS_IN_BATCH = 4;

  private final BinaryLayout layout;
  private final ReadableByteChannel channel;
  private final Arena arena = Arena.ofShared();
  private final MemorySegment batch;
  private long consumed;

  /** Takes over a stream that stands at its first number. */
  StreamedNumbers(InputStream in, BinaryLayout layout) {
    this.layout = layout;
    channel = Channels.newChannel(in);
    batch = arena.allocate(layout.type().elements().layout(), BLOCKS_IN_BATCH * BLOCK);
  }

  @Override
  public NumberType type() {
    return layout.type();
  }

  @Override
  public long count() {
    return layout.promised();
  }

  @Override
  public MemorySegment nextBatch() throws IOException {
    ByteBuffer room = batch.asByteBuffer();
    boolean ended = false;
    while (room.hasRemaining() && !ended) {
      ended = channel.read(room) < 0;
    }
    consumed += room.position();
    if (ended) {
      layout.checkSize(consumed);
    }
    ValueLayout number = type().elements().layout();
    MemorySegment.copy(
        batch,
        number.withOrder(layout.order()),
        0,
        batch,
        number,
        0,
        room.position() / type().bytes());
    return batch.asSlice(0, room.position());
  }

  @Override
  public void close() throws IOException {
    arena.close();
    channel.close();
  }
}
