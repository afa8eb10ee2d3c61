package dev.kernwell.pricing.engine.opencl;

import dev.kernwell.Device;
import dev.kernwell.DeviceType;
import dev.kernwell.ElementType;
import dev.kernwell.pricing.engine.Tuning;

/**
 * How work maps onto a device.
 *
 * @param lanes the width of a work-item's vectors
 * @param depth the levels in a tree's sweep
 * @param group the work-items in a group
 * @param team how many work-items share a tree: 1, or the whole group
 * @param chunksInFlight how many chunks are staged and priced at once
 */
public record Layout(int lanes, int depth, int group, int team, int chunksInFlight) {
  /** A work-item for each option. */
  public static final Layout GPU =
      new Layout(1, Tuning.GPU_DEPTH, Tuning.GPU_GROUP, 1, Tuning.GPU_CHUNKS_IN_FLIGHT);

  static final Layout GPU_TEAM = new Layout(1, Tuning.TEAM_DEPTH, Tuning.TEAM, Tuning.TEAM, 1);

  /** Returns the layout of a CPU with vectors of this width. */
  public static Layout cpu(int lanes) {
    return new Layout(lanes, Tuning.CPU_DEPTH, 1, 1, 1);
  }

  /** Returns the layout that suits a device. */
  public static Layout of(Device device, boolean single) {
    if (device.type() != DeviceType.CPU) {
      return GPU;
    }
    int width = device.nativeVectorWidth(single ? ElementType.FLOAT : ElementType.DOUBLE);
    return cpu(Math.clamp(Integer.highestOneBit(width), 2, 16));
  }

  boolean isGpu() {
    return lanes == 1;
  }
}
