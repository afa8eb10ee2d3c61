package dev.kernwell;

import dev.kernwell.internal.ffi.Lifetime;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** A range of a {@link Buffer} that Java can read and write in place, from any thread. */
public final class Mapping implements AutoCloseable {
  private final MemorySegment segment;
  private final Lifetime lifetime;

  @SuppressWarnings("restricted")
  Mapping(Buffer<?> buffer, long offset, long size) {
    Transfers transfers = buffer.session().transfers;
    long access = Transfers.MAP_READ | Transfers.MAP_WRITE;
    MemorySegment mapped =
        size == 0 ? MemorySegment.NULL : transfers.map(buffer.memory, access, offset, size);
    buffer.mappings.incrementAndGet();
    Arena arena = Arena.ofShared();
    segment = mapped.reinterpret(arena, null);
    Runnable unmap =
        () -> {
          try {
            if (size > 0) {
              transfers.unmap(buffer.memory, mapped);
            }
          } finally {
            buffer.mappings.decrementAndGet();
          }
        };
    lifetime = buffer.lifetime.child("the mapping", arena::close, unmap);
  }

  /** The mapped memory. Once the mapping is closed, access throws {@link IllegalStateException}. */
  public MemorySegment segment() {
    lifetime.requireOpen();
    return segment;
  }

  /**
   * Hands the range, with any changes, back to the device.
   *
   * @throws IllegalStateException if a native call or a channel is using the segment; the mapping
   *     then stays open
   */
  @Override
  public void close() {
    lifetime.close();
  }
}
