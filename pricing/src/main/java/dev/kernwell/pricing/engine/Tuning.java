package dev.kernwell.pricing.engine;

import dev.kernwell.pricing.lattice.Scheme;

/** The constants that change only speed, each with its reason. */
public final class Tuning {
  /** Less work than this is not worth waking a thread for. */
  public static final double SHORTEST_BLOCK_SECONDS = 1e-4;

  /** Long enough to sort like trees together, and short enough to answer an interrupt. */
  public static final double LONGEST_BLOCK_SECONDS = 1e-2;

  /**
   * A job with less work than this for each thread is done on the JVM before a GPU has started. The
   * benchmark of first calls measures it.
   */
  public static final double GPU_START_SECONDS = 0.1;

  /** A started GPU answers in about this time; smaller jobs stay on the calling thread. */
  public static final double GPU_ROUND_TRIP_SECONDS = 5e-4;

  /** Levels per sweep on a GPU. Deeper ones waste more nodes at the window's edges. */
  public static final int GPU_DEPTH = 8;

  /** Nodes of a sweep unrolled on a GPU, so that loads run ahead of the arithmetic. */
  public static final int GPU_UNROLL = 4;

  /**
   * Registers a work-item on NVIDIA, whose compiler takes twice as many and so halves the warps.
   */
  public static final int GPU_REGISTERS = 112;

  /** Levels per sweep on a CPU driver, whose 16 vector registers must hold them. */
  public static final int CPU_DEPTH = 4;

  /** Work-items in a GPU group. Small groups end soon after their slowest warp. */
  public static final int GPU_GROUP = 64;

  /** Work-items that share one tree when a batch is too small to fill the GPU: one warp. */
  public static final int TEAM = 32;

  /** Levels per sweep for a team, whose members each repeat that many nodes. */
  public static final int TEAM_DEPTH = 8;

  /** With fewer trees than this per compute unit, teams finish sooner. */
  public static final int TEAM_TREES_PER_UNIT = 24;

  /** Teams have too few nodes to share below this many steps. */
  public static final int MIN_TEAM_STEPS = 200;

  /** Above this, a row for every resident work-item would take gigabytes, so teams take over. */
  public static final int MAX_SOLO_STEPS = 8192;

  /** Chunks in flight on a GPU, so that copying, transfers and kernels overlap. */
  public static final int GPU_CHUNKS_IN_FLIGHT = 16;

  /** Rows in a chunk. */
  public static final int CHUNK_ROWS = 1 << 16;

  /** The fewest rows worth a transfer of their own on a GPU. */
  public static final int GPU_LEAST_ROWS = 1 << 16;

  /**
   * The work of one launch per compute unit, in seconds of a core; a display's watchdog waits 2.
   */
  public static final double LAUNCH_CORE_SECONDS_PER_UNIT = 0.5;

  /** Scenario prices held on the device at once, before they are summed. */
  public static final int SCENARIO_PRICES = 1 << 22;

  private Tuning() {}

  /** Returns roughly how long one core takes for an American price. */
  public static double coreSecondsPerPrice(Scheme scheme) {
    // A tree's window is as wide as the square root of its steps.
    return scheme.isTree() ? 3e-7 + 4e-10 * Math.pow(scheme.steps(), 1.5) : 4e-6;
  }
}
