package dev.kernwell;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The work-items of a launch, in one to three dimensions. Ranges are immutable. A range with a size
 * of zero launches nothing. A negative size or offset, or a local size that does not divide its
 * global size, throws {@link IllegalArgumentException}.
 */
public final class Range {
  final long[] global;
  final long @Nullable [] local;
  final long @Nullable [] offset;

  /** The number of work-groups; without a local size, a driver may make one of each work-item. */
  final long mostGroups;

  private Range(long[] global, long @Nullable [] local, long @Nullable [] offset) {
    this.global = global;
    this.local = local;
    this.offset = offset;
    long items = 1;
    long groups = 1;
    for (int i = 0; i < global.length; i++) {
      long start = offset == null ? 0 : offset[i];
      if (global[i] < 0 || start < 0) {
        throw new IllegalArgumentException("sizes and offsets cannot be negative: " + this);
      }
      if (start + global[i] < 0
          || Math.multiplyHigh(items, global[i]) != 0
          || items * global[i] < 0) {
        throw new IllegalArgumentException("a range must be countable in a long: " + this);
      }
      items *= global[i];
      if (local != null && (local[i] < 1 || global[i] % local[i] != 0)) {
        throw new IllegalArgumentException(
            "each local size must be positive and divide its global size: "
                + this
                + "; round the global size up and let the kernel skip the extra work-items");
      }
      groups *= local == null ? global[i] : global[i] / local[i];
    }
    mostGroups = groups;
  }

  /** A range of {@code x} work-items. */
  public static Range of(long x) {
    return new Range(new long[] {x}, null, null);
  }

  /** A range of {@code x} by {@code y} work-items. */
  public static Range of(long x, long y) {
    return new Range(new long[] {x, y}, null, null);
  }

  /** A range of {@code x} by {@code y} by {@code z} work-items. */
  public static Range of(long x, long y, long z) {
    return new Range(new long[] {x, y, z}, null, null);
  }

  /**
   * This range in work-groups of a given size. Without one, the kernel's {@code
   * reqd_work_group_size} applies, or else the driver chooses.
   *
   * @param sizes one for each dimension, which divides the global size there
   */
  public Range withLocal(long... sizes) {
    return new Range(global, perDimension(sizes), offset);
  }

  /** This range with global ids that start at the given offsets, one for each dimension. */
  public Range withOffset(long... offsets) {
    return new Range(global, local, perDimension(offsets));
  }

  private long[] perDimension(long[] values) {
    if (values.length != global.length) {
      throw new IllegalArgumentException(
          "the range "
              + this
              + " needs one value for each of its dimensions, not "
              + Arrays.toString(values));
    }
    return values.clone();
  }

  @Override
  public String toString() {
    return Arrays.toString(global)
        + (local == null ? "" : " in groups of " + Arrays.toString(local))
        + (offset == null ? "" : " from " + Arrays.toString(offset));
  }
}
