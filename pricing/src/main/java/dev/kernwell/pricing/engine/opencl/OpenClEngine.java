package dev.kernwell.pricing.engine.opencl;

import dev.kernwell.Device;
import dev.kernwell.ProgramBinary;
import dev.kernwell.Session;
import dev.kernwell.UnsupportedFeatureException;
import dev.kernwell.pricing.engine.Engine;
import dev.kernwell.pricing.engine.Shifts;
import dev.kernwell.pricing.engine.Tuning;
import dev.kernwell.pricing.engine.Workers;
import dev.kernwell.pricing.lattice.Greeks;
import dev.kernwell.pricing.lattice.Limits;
import dev.kernwell.pricing.lattice.Rows;
import dev.kernwell.reduce.ExactSum;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Prices on one OpenCL device. Several threads each take a chunk through copying, transfer and
 * kernel, so that those stages overlap.
 */
public final class OpenClEngine implements Engine {
  private final Device device;
  private final Limits limits;
  private final Layout layout;
  private final Session session;
  private final Programs programs;
  private final Workers workers;
  private final Deque<Chunk> idle = new ConcurrentLinkedDeque<>();

  /** Bounds the memory of chunks, however many threads call. */
  private final Semaphore inFlight;

  /** Opens the device and builds its kernel, or loads {@code saved} in its place. */
  public OpenClEngine(
      Device device, Limits limits, Layout layout, String options, @Nullable ProgramBinary saved) {
    if (!limits.single() && !device.supportsDouble()) {
      throw new UnsupportedFeatureException(
          device + " has no double precision; ask for single precision, or for another device");
    }
    this.device = device;
    this.limits = limits;
    this.layout = layout;
    workers = new Workers(layout.chunksInFlight());
    inFlight = new Semaphore(layout.chunksInFlight());
    session = Session.open(device);
    programs = new Programs(session, limits, options);
    try {
      programs.load(forFullBatches(), saved);
      programs.program(forFullBatches());
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }

  @Override
  public String name() {
    return device.toString();
  }

  /** Returns the built kernel for full batches. */
  public ProgramBinary binary() {
    return programs.program(forFullBatches()).binary();
  }

  @Override
  public void value(Rows rows, int from, int to, double[][] columns) {
    Layout chosen = layoutFor(to - from);
    int most = rowsPerLaunch(columns.length > 1 ? Greeks.MARKETS : 1);
    workers.run(
        from,
        to,
        layout.isGpu() ? Math.min(Tuning.GPU_LEAST_ROWS, most) : most,
        most,
        (start, end) ->
            withChunk(
                chunk -> {
                  chunk.send(rows, start, end);
                  chunk.value(programs.kernel(chosen), chosen, rows, start, columns);
                  return columns;
                }));
  }

  @Override
  public ExactSum[] total(Rows rows, int from, int to, double[] units, Shifts shifts) {
    ExactSum[] totals = shifts.newTotals();
    // Each total costs a round trip per chunk, so chunks are long and take a few shifts at a time.
    int most = rowsPerLaunch(1);
    workers.run(
        from,
        to,
        most,
        most,
        (start, end) ->
            Shifts.merge(
                totals, withChunk(chunk -> total(chunk, rows, start, end, units, shifts))));
    return totals;
  }

  private ExactSum[] total(
      Chunk chunk, Rows rows, int from, int to, double[] units, Shifts shifts) {
    ExactSum[] totals = shifts.newTotals();
    // One layout for any batch keeps a row's bits, and so the totals, independent of the order.
    Layout chosen = forFullBatches();
    long prices = Math.min(pricesPerLaunch(), Tuning.SCENARIO_PRICES);
    int atOnce = (int) Math.max(prices / (to - from) / layout.lanes(), 1) * layout.lanes();
    chunk.send(rows, from, to, units, shifts.yearsForward());
    for (int first = 0; first < totals.length; first += atOnce) {
      int end = Math.min(first + atOnce, totals.length);
      chunk.addTotals(programs.kernel(chosen), chosen, shifts, first, end, totals);
    }
    return totals;
  }

  /** Returns the kernel's own time for all the rows in one launch, for benchmarks. */
  public Duration kernelTime(Rows rows, double[] prices) {
    Layout chosen = layoutFor(rows.size());
    return withChunk(
        chunk -> {
          chunk.send(rows, 0, rows.size());
          chunk.value(programs.kernel(chosen), chosen, rows, 0, new double[][] {prices});
          return chunk.time(programs.kernel(chosen), chosen);
        });
  }

  private Layout forFullBatches() {
    return limits.scheme().steps() > Tuning.MAX_SOLO_STEPS && teamsFit() ? Layout.GPU_TEAM : layout;
  }

  private Layout layoutFor(int rows) {
    boolean small = rows <= device.computeUnits() * Tuning.TEAM_TREES_PER_UNIT;
    return small && teamsFit() ? Layout.GPU_TEAM : forFullBatches();
  }

  private boolean teamsFit() {
    long realBytes = limits.single() ? Float.BYTES : Double.BYTES;
    return layout.isGpu()
        && limits.scheme().steps() >= Tuning.MIN_TEAM_STEPS
        && 2 * realBytes * (programs.rowNodes(Layout.GPU_TEAM) + 1) <= device.localMemoryBytes();
  }

  private long pricesPerLaunch() {
    double seconds = Tuning.LAUNCH_CORE_SECONDS_PER_UNIT * device.computeUnits();
    return (long) (seconds / Tuning.coreSecondsPerPrice(limits.scheme()));
  }

  private int rowsPerLaunch(int pricesPerRow) {
    int least = device.computeUnits() * layout.lanes();
    return (int) Math.min(Math.max(pricesPerLaunch() / pricesPerRow, least), Tuning.CHUNK_ROWS);
  }

  private <T> T withChunk(Function<Chunk, T> work) {
    inFlight.acquireUninterruptibly();
    try {
      Chunk chunk = idle.pollFirst();
      chunk = chunk == null ? new Chunk(session, limits) : chunk;
      T result = work.apply(chunk);
      // After a failure its commands may still be running, so it is left for the session to close.
      idle.addFirst(chunk);
      return result;
    } finally {
      inFlight.release();
    }
  }

  @Override
  public void close() {
    workers.close();
    session.close();
  }
}
