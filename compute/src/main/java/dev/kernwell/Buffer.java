package dev.kernwell;

import dev.kernwell.internal.ffi.Lifetime;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An array in a device's memory, owned by its {@link Session}, or a view of one.
 *
 * <p>Offsets and lengths count elements, and a range outside the buffer throws {@link
 * IndexOutOfBoundsException}. Each operation runs on {@linkplain Session#queue the session's own
 * queue} and has finished when it returns; it does not wait for other queues. A segment must hold
 * whole elements in native byte order, and is not used after the call. Buffers are thread-safe, and
 * throw {@link IllegalStateException} once closed or while mapped.
 *
 * @param <A> the Java array of the element type, such as {@code double[]}
 */
public final class Buffer<A> extends DeviceMemory {
  private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  /** Bytes from the start of the allocation. */
  final long start;

  private final ElementType<A> type;
  private final long length;

  /** What this is a view of, and the buffer at the end of that chain. */
  private final @Nullable Buffer<?> parent;

  private final Buffer<?> owner;
  private volatile boolean viewClosed;
  private volatile @Nullable Mapping lastMapping;

  /** Takes over an allocation. The caller holds a lease on the session. */
  Buffer(Session session, ElementType<A> type, long start, long length, Allocation allocation) {
    super(session, allocation, lifetimeOf(session, allocation));
    this.type = type;
    this.length = length;
    this.start = start;
    this.parent = null;
    this.owner = this;
  }

  private Buffer(Buffer<?> parent, ElementType<A> type, long start, long length) {
    super(parent.session, parent.allocation, parent.lifetime);
    this.type = type;
    this.length = length;
    this.start = start;
    this.parent = parent;
    this.owner = parent.owner;
  }

  private static Lifetime lifetimeOf(Session session, Allocation allocation) {
    BufferPool pool = session.pool;
    return session.lifetime.child("the buffer", () -> pool.giveBack(allocation));
  }

  /** The number of elements. */
  public long length() {
    return length;
  }

  /** The type of the elements. */
  public ElementType<A> type() {
    return type;
  }

  @Override
  public long byteSize() {
    return length * type.byteSize();
  }

  /**
   * A view of a range, which ends with this buffer and needs no closing. Transfers and reductions
   * take any slice; a kernel takes one that starts at a multiple of {@link
   * Device#sliceAlignmentBytes}.
   */
  public Buffer<A> slice(long offset, long count) {
    requireOpen();
    return new Buffer<>(this, type, byteOffset(offset, count), count);
  }

  /**
   * A view of the same bytes as another type, which ends with this buffer and needs no closing.
   *
   * @throws IllegalArgumentException unless this starts and ends at whole elements of that type
   */
  public <B> Buffer<B> as(ElementType<B> other) {
    requireOpen();
    if (start % other.byteSize() != 0 || byteSize() % other.byteSize() != 0) {
      throw new IllegalArgumentException(
          "bytes "
              + start
              + " to "
              + (start + byteSize())
              + " of a buffer are not whole elements of "
              + other);
    }
    return new Buffer<>(this, other, start, byteSize() / other.byteSize());
  }

  /**
   * A view as one row of pixels, for a kernel's {@code image1d_buffer_t}. It ends with this buffer.
   *
   * @throws IllegalArgumentException unless this holds whole pixels, from the start of its memory
   * @throws UnsupportedFeatureException if the device lacks the format
   */
  public <B> Image<B> asImage(ImageFormat<B> format) {
    try (Leases _ = new Leases(session.queue().driver, this)) {
      return session.images().viewOf(this, format);
    }
  }

  /**
   * A view of all the memory that this is a slice of, in this type. With {@link #offsetInWhole}, it
   * lets a kernel work on a slice that starts anywhere.
   */
  public Buffer<A> whole() {
    requireOpen();
    return new Buffer<>(this, type, 0, wholeBytes() / type.byteSize());
  }

  /** The index in {@link #whole} of this buffer's first element. */
  public long offsetInWhole() {
    return start / type.byteSize();
  }

  /** Whether this and another buffer have any byte in common. */
  public boolean overlaps(Buffer<?> other) {
    // A closed buffer's memory may be another's by now.
    requireOpen();
    other.requireOpen();
    return allocation.id == other.allocation.id
        && Math.max(start, other.start)
            < Math.min(start + byteSize(), other.start + other.byteSize());
  }

  /** Copies every element into a new array. */
  public A read() {
    return read(0, length);
  }

  /**
   * Copies a range into a new array.
   *
   * @throws IllegalArgumentException if the range is too long for an array
   */
  public A read(long offset, long count) {
    return session.queue().read(range(offset, count));
  }

  /** Copies {@code count} elements, from {@code offset} on, into part of an array. */
  public void read(long offset, A to, int toOffset, int count) {
    read(offset, part(to, toOffset, count));
  }

  /** Fills a heap or native segment with the elements from {@code offset} on. */
  public void read(long offset, MemorySegment to) {
    session.queue().transfers.read(range(offset, type.countIn(to)), to);
  }

  /**
   * Fills what remains of an NIO buffer, of this type or of bytes, with the elements from {@code
   * offset} on. It keeps its position and its byte order.
   */
  public void read(long offset, java.nio.Buffer to) {
    HostCopies.transfer(this, offset, to, true);
  }

  /** Copies a rectangle or a box into a new array, row after row. */
  public A read(Region region) {
    region.requireInside(this);
    try (Buffer<A> packed = session.allocate(type, region.count())) {
      Event _ = session.queue().copy(this, region, packed, region.packed());
      return packed.read();
    }
  }

  /**
   * Replaces every element.
   *
   * @throws IndexOutOfBoundsException if the array's length is not the buffer's
   */
  public void write(A values) {
    session.queue().write(values, this);
  }

  /** Copies a whole array to the elements from {@code offset} on. */
  public void write(long offset, A values) {
    write(offset, type.segmentOf(values));
  }

  /** Copies {@code count} elements of an array to the elements from {@code offset} on. */
  public void write(long offset, A from, int fromOffset, int count) {
    write(offset, part(from, fromOffset, count));
  }

  /** Copies a heap or native segment to the elements from {@code offset} on. */
  public void write(long offset, MemorySegment from) {
    session.queue().transfers.write(from, range(offset, type.countIn(from)));
  }

  /**
   * Copies what remains of an NIO buffer, of this type or of bytes, to the elements from {@code
   * offset} on. It is read in its own byte order, and keeps its position.
   */
  public void write(long offset, java.nio.Buffer from) {
    HostCopies.transfer(this, offset, from, false);
  }

  /** Replaces a rectangle or a box with an array of exactly its size, row after row. */
  public void write(Region region, A values) {
    region.requireInside(this);
    try (Buffer<A> packed = session.allocate(type, region.count())) {
      packed.write(values);
      packed.copyTo(region.packed(), this, region);
    }
  }

  /** Sets every element, as {@link #fill(long, long, Number)} does. */
  public void fill(Number value) {
    fill(0, length, value);
  }

  /**
   * Sets a range to one value, which is rounded for a floating-point buffer. Structs take only 0.
   *
   * @throws IllegalArgumentException if an integer element, signed or unsigned, cannot hold it
   */
  public void fill(long offset, long count, Number value) {
    session.queue().fill(range(offset, count), value).await();
  }

  /** Copies every element to the start of another buffer, of any session. */
  public void copyTo(Buffer<A> to) {
    copyTo(0, to, 0, length);
  }

  /**
   * Copies a range to a buffer of any session, after the work on both sessions' own queues. It
   * passes through the host unless the sessions were {@linkplain Session#openTogether opened
   * together}.
   *
   * @throws IllegalArgumentException if the ranges overlap
   */
  public void copyTo(long offset, Buffer<A> to, long toOffset, long count) {
    if (to.session.context == session.context) {
      queueAfter(to).copy(range(offset, count), to.range(toOffset, count)).await();
    } else {
      HostCopies.betweenContexts(range(offset, count), to.range(toOffset, count));
    }
  }

  /**
   * Copies a rectangle or a box to one of the same size, in a buffer of any session.
   *
   * @throws IllegalArgumentException if the two overlap
   */
  public void copyTo(Region region, Buffer<A> to, Region toRegion) {
    if (to.session.context == session.context) {
      queueAfter(to).copy(this, region, to, toRegion).await();
    } else {
      to.requireType(type);
      region.requireSameSize(toRegion);
      to.write(toRegion, read(region));
    }
  }

  /** Maps the whole buffer, as {@link #map(long, long)} does. */
  public Mapping map() {
    return map(0, length);
  }

  /**
   * Lets Java read and write a range in place. Until the mapping is closed, any other use of this
   * buffer, or of a view of the same memory, throws {@link IllegalStateException}.
   */
  public Mapping map(long offset, long count) {
    Buffer<A> range = range(offset, count);
    try (Leases _ = new Leases(session.queue().driver, this)) {
      Mapping mapping = new Mapping(range);
      owner.lastMapping = mapping;
      return mapping;
    }
  }

  /**
   * Closes any mapping and all views of this buffer. Unless this is itself a view, its memory is
   * freed or reused once the commands that use it have finished.
   */
  @Override
  public void close() {
    if (parent == null) {
      lifetime.close();
      return;
    }
    viewClosed = true;
    Mapping mapping = owner.lastMapping;
    if (mapping != null && mapping.buffer.isClosedView()) {
      mapping.close();
    }
  }

  @Override
  void requireOpen() {
    super.requireOpen();
    if (parent != null && isClosedView()) {
      throw new IllegalStateException("the view of the buffer is closed");
    }
  }

  private long wholeBytes() {
    return owner.start + owner.byteSize();
  }

  private boolean isClosedView() {
    for (Buffer<?> view = this; view != null; view = view.parent) {
      if (view.viewClosed) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether this is no view and has that very type: the usual argument, which needs no more checks.
   */
  boolean isAllOf(@Nullable ElementType<?> wanted) {
    return type == wanted && parent == null && start == 0;
  }

  /** A slice, or this if that is all of it. */
  Buffer<A> range(long offset, long count) {
    return offset == 0 && count == length ? this : slice(offset, count);
  }

  /**
   * The driver's object for just this range, with a lease that the caller ends; null if the
   * allocation's own serves. The caller holds a lease on this buffer.
   */
  SubBuffers.@Nullable SubBuffer leaseSubBuffer(Device device) {
    if (length == 0 || (start == 0 && wholeBytes() - byteSize() < type.byteSize())) {
      return null;
    }
    int alignment = device.sliceAlignmentBytes();
    if (start % alignment != 0) {
      throw new IllegalArgumentException(
          "a slice that starts at byte "
              + start
              + ", where "
              + device
              + " needs an alignment of "
              + alignment
              + " bytes; pass whole() and offsetInWhole(), or copy the slice");
    }
    return allocation.subBuffers.lease(start, byteSize());
  }

  long byteOffset(long offset, long count) {
    return start + Objects.checkFromIndexSize(offset, count, length) * type.byteSize();
  }

  /** Generics cannot ensure this, since several types share an array. */
  void requireType(ElementType<?> other) {
    if (!other.equals(type)) {
      throw new IllegalArgumentException(
          "cannot copy between elements of "
              + other
              + " and "
              + type
              + "; view one as the other with as()");
    }
  }

  A newArray() {
    if (length > LONGEST_ARRAY / type.arraySlots()) {
      throw new IllegalArgumentException(
          length + " elements do not fit a Java array; read a range, or into a MemorySegment");
    }
    return type.newArray((int) length);
  }

  private CommandQueue queueAfter(Buffer<?> other) {
    if (other.session != session) {
      other.session.finish();
    }
    return session.queue();
  }

  private MemorySegment part(A array, long offset, long count) {
    MemorySegment whole = type.segmentOf(array);
    Objects.checkFromIndexSize(offset, count, type.countIn(whole));
    return whole.asSlice(offset * type.byteSize(), count * type.byteSize());
  }

  @Override
  public String toString() {
    return "a buffer of " + length + " " + type;
  }
}
