package dev.kernwell.algorithms;

import dev.kernwell.template.KernelSource;

/**
 * How one algorithm's elements are dealt out to work-groups.
 *
 * @param groupSize 1 for contiguous chunks, or a multiple of 32 for tiles
 * @param items the elements that a work-item takes of a tile
 * @param mostGroups past this, a group takes several tiles; some algorithms need one for each
 */
record Tiling(int groupSize, int items, int mostGroups) {
  /** A group's tallies are 32 bits wide. */
  private static final long MOST_ELEMENTS_PER_GROUP = 1L << 31;

  /** A group for each tile. */
  Tiling(int groupSize, int items) {
    this(groupSize, items, Integer.MAX_VALUE);
  }

  boolean isChunked() {
    return groupSize == 1;
  }

  /** Fewer items if they are larger than four bytes. An odd number stays odd. */
  Tiling scaled(int bytes) {
    if (isChunked() || bytes <= Integer.BYTES) {
      return this;
    }
    int fewer = Math.max(1, items * Integer.BYTES / bytes);
    return new Tiling(groupSize, items % 2 == 1 ? (fewer - 1) | 1 : fewer, mostGroups);
  }

  /** Smaller groups if these are over a limit, or another tiling if that is below the least. */
  Tiling within(int limit, int least, Tiling otherwise) {
    if (groupSize <= limit) {
      return this;
    }
    return limit < least ? otherwise : new Tiling(Integer.highestOneBit(limit), items, mostGroups);
  }

  long tilesFor(long count) {
    return Math.ceilDiv(count, (long) groupSize * items);
  }

  /** At least one, and none with an empty share. */
  int groupsFor(long count) {
    long tiles = Math.max(1, tilesFor(count));
    long most = Math.max(mostGroups, count / MOST_ELEMENTS_PER_GROUP + 1);
    return Math.toIntExact(Math.ceilDiv(tiles, Math.ceilDiv(tiles, most)));
  }

  /** Starts a program. */
  KernelSource source(AlgorithmTuning tuning) {
    return new KernelSource(Tiling.class)
        .define("GROUP_SIZE", groupSize)
        .define("ITEMS", items)
        .flag("UNROLL", tuning.dialect() != AlgorithmTuning.Dialect.PLAIN)
        .flag("NVIDIA", tuning.dialect() == AlgorithmTuning.Dialect.NVIDIA)
        .include("common.cl");
  }
}
