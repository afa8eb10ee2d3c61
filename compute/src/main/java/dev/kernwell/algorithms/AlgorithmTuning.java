package dev.kernwell.algorithms;

import dev.kernwell.Device;
import dev.kernwell.DeviceType;

/**
 * How the algorithms are spread over a kind of device. Tilings are for elements of four bytes.
 *
 * @param mostTalliedBins the largest histogram that a group counts in local memory
 * @param lookBack how a tile of a scan waits for earlier ones
 */
record AlgorithmTuning(
    Dialect dialect,
    Tiling elementWise,
    Tiling scan,
    Tiling select,
    Tiling sortKeys,
    Tiling sortPairs,
    Tiling histogram,
    int mostTalliedBins,
    LookBack lookBack) {

  /** What a kernel may use beyond OpenCL C 1.2. */
  enum Dialect {
    PLAIN,
    /** Hints to unroll. */
    UNROLLED,
    /** Those, and the warp's own instructions. */
    NVIDIA
  }

  /**
   * The wait for an earlier tile.
   *
   * @param patience the polls before a group gives up
   * @param lastTileFirst turns the groups' order round, which is the worst that a driver can do
   */
  record LookBack(int patience, boolean lastTileFirst) {}

  private static final LookBack USUAL_WAIT = new LookBack(1 << 14, false);

  private static final int GROUP_SIZE = 256;

  /** A group's scan works on rows of this many work-items. */
  private static final int LEAST_GROUP_SIZE = 32;

  /** Tiles need this much local memory. */
  private static final int LOCAL_BYTES = 32 << 10;

  static AlgorithmTuning of(Device device) {
    if ((device.type() == DeviceType.CPU && !device.isSimulator())
        || device.localMemoryBytes() < LOCAL_BYTES) {
      return cpu(device.computeUnits(), device.localMemoryBytes());
    }
    return device.hasExtension("cl_nv_device_attribute_query")
        ? nvidia(device.computeUnits())
        : anyGpu(device.computeUnits());
  }

  /** This, with groups of at most so many work-items. Where tiles need more, chunks serve. */
  AlgorithmTuning within(int limit, Device device) {
    AlgorithmTuning chunks = cpu(device.computeUnits(), device.localMemoryBytes());
    return new AlgorithmTuning(
        dialect,
        elementWise.within(limit, LEAST_GROUP_SIZE, chunks.elementWise),
        scan.within(limit, LEAST_GROUP_SIZE, chunks.scan),
        select.within(limit, LEAST_GROUP_SIZE, chunks.select),
        sortKeys.within(limit, SortProgram.RADIX, chunks.sortKeys),
        sortPairs.within(limit, SortProgram.RADIX, chunks.sortPairs),
        histogram.within(limit, LEAST_GROUP_SIZE, chunks.histogram),
        mostTalliedBins,
        lookBack);
  }

  /** The scan ignores the number of cores, so that the parts of a CPU round as the whole does. */
  static AlgorithmTuning cpu(int cores, long localBytes) {
    Tiling fixed = new Tiling(1, 1 << 15, 256);
    Tiling byCores = new Tiling(1, 1 << 15, Math.min(4 * cores, 256));
    return new AlgorithmTuning(
        Dialect.PLAIN,
        new Tiling(1, 1 << 12, 1024),
        fixed,
        fixed,
        byCores,
        byCores,
        byCores,
        (int) Math.min(1 << 16, localBytes / 2 / Integer.BYTES),
        USUAL_WAIT);
  }

  static AlgorithmTuning anyGpu(int units) {
    return new AlgorithmTuning(
        Dialect.UNROLLED,
        new Tiling(GROUP_SIZE, 4),
        new Tiling(GROUP_SIZE, 19),
        new Tiling(GROUP_SIZE, 15, 16 * units),
        new Tiling(GROUP_SIZE, 12, 8 * units),
        new Tiling(GROUP_SIZE, 12, 8 * units),
        new Tiling(GROUP_SIZE, 8, 8 * units),
        4096,
        USUAL_WAIT);
  }

  /** Measured on an H200. */
  static AlgorithmTuning nvidia(int units) {
    return new AlgorithmTuning(
        Dialect.NVIDIA,
        new Tiling(GROUP_SIZE, 4),
        new Tiling(GROUP_SIZE, 43),
        new Tiling(GROUP_SIZE, 15, 32 * units),
        new Tiling(GROUP_SIZE, 24, 8 * units),
        new Tiling(384, 16, 8 * units),
        new Tiling(GROUP_SIZE, 8, 32 * units),
        8192,
        USUAL_WAIT);
  }
}
