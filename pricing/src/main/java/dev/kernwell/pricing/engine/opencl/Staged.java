package dev.kernwell.pricing.engine.opencl;

import dev.kernwell.Buffer;
import dev.kernwell.ElementType;
import dev.kernwell.HostBuffer;
import dev.kernwell.Queue;
import dev.kernwell.Session;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** A device buffer and its pinned twin on the host. Both grow as needed. */
final class Staged<A> {
  private final Session session;
  private final ElementType<A> type;
  private final boolean single;
  private HostBuffer<A> host;
  private Buffer<A> device;

  Staged(Session session, ElementType<A> type) {
    this.session = session;
    this.type = type;
    single = type.equals(ElementType.FLOAT);
    host = session.allocateHost(type, 1);
    device = session.allocate(type, 1);
  }

  /** Makes room for this many elements on both sides; the contents may be lost. */
  void reserve(long length) {
    if (host.length() < length) {
      HostBuffer<A> smaller = host;
      host = session.allocateHost(type, grown(length));
      smaller.close();
    }
    reserveOnDevice(length);
  }

  void reserveOnDevice(long length) {
    if (device.length() < length) {
      Buffer<A> smaller = device;
      device = session.allocate(type, grown(length));
      smaller.close();
    }
  }

  /** Leaves room to spare, so that slowly growing chunks seldom allocate. */
  private static long grown(long length) {
    return length + length / 8;
  }

  Buffer<A> device() {
    return device;
  }

  MemorySegment host() {
    return host.segment();
  }

  /** Writes doubles to the host side of a buffer of reals. */
  void put(long index, double[] values, int from, int count) {
    MemorySegment segment = host();
    if (single) {
      for (int i = 0; i < count; i++) {
        segment.setAtIndex(ValueLayout.JAVA_FLOAT, index + i, (float) values[from + i]);
      }
    } else {
      MemorySegment.copy(
          values, from, segment, ValueLayout.JAVA_DOUBLE, index * Double.BYTES, count);
    }
  }

  /** Reads the host side of a buffer of reals as doubles. */
  void get(long index, double[] values, int from, int count) {
    MemorySegment segment = host();
    if (single) {
      for (int i = 0; i < count; i++) {
        values[from + i] = segment.getAtIndex(ValueLayout.JAVA_FLOAT, index + i);
      }
    } else {
      MemorySegment.copy(
          segment, ValueLayout.JAVA_DOUBLE, index * Double.BYTES, values, from, count);
    }
  }

  void upload(Queue queue, long length) {
    queue.write(host, 0, device, 0, length).close();
  }

  void download(Queue queue, long length) {
    queue.read(device, 0, host, 0, length).close();
  }
}
