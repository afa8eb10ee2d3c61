package dev.kernwell.pricing.internal.engine;

/** The engines' constants that change only speed, each with its reason. */
public final class Tuning {
  /** Less work than this is not worth waking a thread for. */
  public static final double SHORTEST_BLOCK_SECONDS = 1e-4;

  /** Long enough to sort like trees together, and short enough to answer an interrupt. */
  public static final double LONGEST_BLOCK_SECONDS = 2e-2;

  /**
   * A job with less work than this for each thread is done on the JVM before a GPU has started. The
   * benchmark of the listed market shows the choice.
   */
  public static final double GPU_START_SECONDS = 0.04;

  /** For an announced job of this much work on one core, vector loops are compiled at once. */
  public static final double EARLY_WARM_UP_SECONDS = 2;

  /** With this many threads, some are idle while such a job is read. */
  public static final int THREADS_TO_SPARE = 4;

  /** A started GPU answers in about this time; smaller jobs stay on the calling thread. */
  public static final double GPU_ROUND_TRIP_SECONDS = 5e-4;

  /** Work-items in a GPU group. Small groups end soon after their slowest warp. */
  public static final int GPU_GROUP = 64;

  /** Work-items in a GPU group that routes, which share one count of the keys. */
  public static final int GPU_ROUTE_GROUP = 256;

  /** Items that a work-group routes; more make its count of the keys cost less. */
  public static final int TILE = 2048;

  /** Chunks in flight on a GPU, so that copying, transfers and kernels overlap. */
  public static final int GPU_CHUNKS_IN_FLIGHT = 16;

  /**
   * A job has no more chunks than this unless they would be too long, since the driver takes half a
   * millisecond over each one's commands.
   */
  public static final int GPU_CHUNKS = 4;

  /** The most rows in a GPU's chunk. */
  public static final int GPU_CHUNK_ROWS = 1 << 19;

  /** The same for rows with dividends or curves. The GPU idles while the first are staged. */
  public static final int GPU_CARRIED_ROWS = 1 << 17;

  /** The same for a search for implied volatilities, which makes a dozen rounds of commands. */
  public static final int GPU_SEARCH_ROWS = 1 << 20;

  /** The most rows in a CPU device's chunk. */
  public static final int CPU_CHUNK_ROWS = 1 << 17;

  /** A small device gets short chunks, so that all in flight take about a quarter of its memory. */
  public static final int DEVICE_BYTES_PER_CHUNK_ROW = 1 << 14;

  /** From this many rows on, several threads copy a chunk's columns. */
  public static final int SHARED_COPY_ROWS = 1 << 16;

  /** This many copying threads fill the bus. More only delay those that drive the device. */
  public static final int MOST_COPIERS = 8;

  /** The most threads that hand a device's results over. */
  public static final int MOST_DELIVERERS = 16;

  /** Results are checked and copied on in blocks of this many rows. */
  public static final int DELIVERED_ROWS = 1 << 12;

  /** The fewest rows worth a transfer of their own on a GPU. */
  public static final int GPU_LEAST_ROWS = 1 << 16;

  /** How long a launch should take at most. A display's watchdog waits for 2 s. */
  public static final double LAUNCH_SECONDS = 0.25;

  /** Until a kernel has been timed, it is taken to run this many times slower than arithmetic. */
  public static final int UNTIMED_CAUTION = 4;

  /** Long launches that a device may hold at once. The second fills it while the first ends. */
  public static final int LONG_LAUNCHES = 2;

  /** A launch gives each compute unit of a GPU this many work-items; fewer end no sooner. */
  public static final int GPU_LEAST_ITEMS = 32;

  /**
   * A GPU that does this many multiply-adds a second prices about as fast as one JVM thread with
   * 512-bit vectors.
   */
  public static final double CORE_MULTIPLY_ADDS = 2.4e10;

  /** The share of that speed which a thread keeps without the Vector API. */
  public static final double SCALAR_SHARE = 0.25;

  /** Single precision is worth a mention where the arithmetic is this many times faster. */
  public static final double NOTABLE_SINGLE_GAIN = 8;

  /** Scenario prices that a chunk holds on the device at once, before they are summed. */
  public static final int SCENARIO_PRICES = 1 << 23;

  private Tuning() {}
}
