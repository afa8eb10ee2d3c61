package dev.kernwell.pricing.internal.engine.opencl;

import dev.kernwell.Buffer;
import dev.kernwell.CommandQueue;
import dev.kernwell.ElementType;
import dev.kernwell.HostBuffer;
import dev.kernwell.Session;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/**
 * A device buffer and its pinned twin on the host. Pinning and freeing stall a GPU, so each is made
 * only when first needed, and grows as needed.
 */
final class StagedBuffer<A> {
  private final Session session;
  private final ElementType<A> type;
  private final boolean single;
  private @Nullable HostBuffer<A> host;
  private @Nullable Buffer<A> device;

  StagedBuffer(Session session, ElementType<A> type) {
    this.session = session;
    this.type = type;
    single = type.equals(ElementType.FLOAT);
  }

  /** Makes room for this many elements on both sides; the contents may be lost. */
  void reserve(long length) {
    hostFor(length);
    deviceFor(length);
  }

  private HostBuffer<A> hostFor(long length) {
    HostBuffer<A> current = host;
    if (current != null && current.length() >= length) {
      return current;
    }
    host = session.allocateHost(type, grown(length));
    if (current != null) {
      current.close();
    }
    return host;
  }

  /** Returns the device's side, with room for this many elements; the contents may be lost. */
  Buffer<A> deviceFor(long length) {
    Buffer<A> current = device;
    if (current != null && current.length() >= length) {
      return current;
    }
    device = session.allocate(type, grown(length));
    if (current != null) {
      current.close();
    }
    return device;
  }

  /** Leaves room to spare, so that slowly growing chunks seldom allocate. */
  private static long grown(long length) {
    return length + length / 8;
  }

  Buffer<A> device() {
    return deviceFor(0);
  }

  MemorySegment host() {
    return hostFor(0).segment();
  }

  /** Writes {@code count} doubles, from index {@code from} on, to the host side of reals. */
  void put(long index, MemorySegment doubles, int from, int count) {
    MemorySegment segment = host();
    if (single) {
      for (int i = 0; i < count; i++) {
        double value = doubles.getAtIndex(ValueLayout.JAVA_DOUBLE_UNALIGNED, (long) from + i);
        segment.setAtIndex(ValueLayout.JAVA_FLOAT, index + i, (float) value);
      }
    } else {
      long bytes = Double.BYTES;
      MemorySegment.copy(doubles, from * bytes, segment, index * bytes, count * bytes);
    }
  }

  /** Replaces the contents of a buffer of ints, and starts copying them to the device. */
  void send(CommandQueue queue, int[] values, int count) {
    reserve(count);
    MemorySegment.copy(values, 0, host(), ValueLayout.JAVA_INT, 0, count);
    upload(queue, count);
  }

  /** Reads the host side of a buffer of reals as doubles. */
  void get(long index, double[] values, int count) {
    MemorySegment segment = host();
    if (single) {
      for (int i = 0; i < count; i++) {
        values[i] = segment.getAtIndex(ValueLayout.JAVA_FLOAT, index + i);
      }
    } else {
      MemorySegment.copy(segment, ValueLayout.JAVA_DOUBLE, index * Double.BYTES, values, 0, count);
    }
  }

  void upload(CommandQueue queue, long length) {
    queue.write(hostFor(0), 0, device(), 0, length).close();
  }

  /** Starts copying a range of the device's side to the start of the host's. */
  void download(CommandQueue queue, long from, long length) {
    queue.read(device(), from, hostFor(length), 0, length).close();
  }
}
