package dev.kernwell.pricing.internal.engine.opencl;

import dev.kernwell.Device;
import dev.kernwell.DeviceType;
import dev.kernwell.ElementType;
import dev.kernwell.ProgramBinary;
import dev.kernwell.Session;
import dev.kernwell.pricing.internal.data.Greeks;
import dev.kernwell.pricing.internal.data.ShiftedRows;
import dev.kernwell.pricing.internal.data.Shifts;
import dev.kernwell.pricing.internal.engine.Engine;
import dev.kernwell.pricing.internal.engine.Interrupts;
import dev.kernwell.pricing.internal.engine.Tuning;
import dev.kernwell.pricing.internal.engine.WorkerPool;
import dev.kernwell.pricing.internal.job.ImpliedJob;
import dev.kernwell.pricing.internal.job.Job;
import dev.kernwell.pricing.internal.job.RevaluationJob;
import dev.kernwell.pricing.internal.job.ValuationJob;
import dev.kernwell.pricing.internal.method.Router;
import dev.kernwell.pricing.internal.method.code.JobKind;
import dev.kernwell.pricing.internal.method.code.Processor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/**
 * Does jobs on one OpenCL device. Several threads each take a chunk through copying, transfer and
 * kernels, so that those stages overlap.
 */
public final class OpenClEngine implements Engine {
  private final Device device;
  private final Router router;
  private final Processor processor;
  private final Session session;
  private final Programs programs;
  private final Launcher launcher;
  private final TrialPrices trial;
  private final WorkerPool workers;
  private final WorkerPool copiers = poolOf(Tuning.MOST_COPIERS);

  /** Results have threads of their own, or they would wait until every chunk had been sent. */
  private final WorkerPool deliverers = poolOf(Tuning.MOST_DELIVERERS);

  private final Deque<DeviceChunk> idle = new ConcurrentLinkedDeque<>();

  private final Object growth = new Object();

  /** Bounds the memory of chunks, however many threads call. */
  private final Semaphore inFlight;

  /**
   * The time for rows that are on the device already.
   *
   * @param whole from the start of checking and routing to the last result
   * @param pricing the algorithms' kernels alone, by the device's clock
   */
  public record DeviceTime(Duration whole, Duration pricing) {}

  /** Opens a device, which must have the precision, with the vectors that suit it. */
  public OpenClEngine(Device device, Router router, BuildSettings settings) {
    this(Session.open(device), router, settings);
  }

  /** Opens a device as a CPU with vectors of so many lanes or, for 1, as a GPU. */
  public OpenClEngine(Device device, Router router, int lanes, BuildSettings settings) {
    this(Session.open(device), router, lanes, settings);
  }

  /** Takes over a session, and closes it if this fails. */
  public OpenClEngine(Session session, Router router, BuildSettings settings) {
    this(session, router, lanesOf(session.device(), router.single()), settings);
  }

  private OpenClEngine(Session session, Router router, int lanes, BuildSettings settings) {
    this.session = session;
    this.router = router;
    device = session.device();
    processor =
        new Processor(
            lanes,
            router.single(),
            device.computeUnits(),
            device.localMemoryBytes(),
            device.maxWorkGroupSize());
    trial = new TrialPrices(device, router);
    int chunks = processor.isGpu() ? Tuning.GPU_CHUNKS_IN_FLIGHT : 1;
    workers = new WorkerPool(chunks);
    inFlight = new Semaphore(chunks);
    try {
      launcher = new Launcher(Cores.of(session, router.single()));
      programs = new Programs(session, router, processor, settings);
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }

  private static WorkerPool poolOf(int mostThreads) {
    return new WorkerPool(Math.min(Runtime.getRuntime().availableProcessors(), mostThreads));
  }

  private static int lanesOf(Device device, boolean single) {
    if (device.type() != DeviceType.CPU) {
      return 1;
    }
    // A driver that has no vectors of its own, such as llvmpipe, spreads work-items as a GPU does.
    int width = device.nativeVectorWidth(single ? ElementType.FLOAT : ElementType.DOUBLE);
    return Math.clamp(Integer.highestOneBit(width), 1, 16);
  }

  @Override
  public String name() {
    return device.toString();
  }

  /** Returns how many of a CPU's cores the device is worth. */
  public double cores() {
    return Cores.of(session, router.single());
  }

  /** Returns the built programs. */
  public ProgramBinary binary() {
    return programs.binary();
  }

  @Override
  public void run(Job job, int from, int to, Interrupts interrupts) {
    trial.require(
        job.rows(),
        small -> withChunk(chunk -> value(chunk, small, 0, small.rows().size(), interrupts)));
    int size = rowsPerChunk(job, to - from);
    workers.run(
        from,
        to,
        size,
        size,
        interrupts,
        (start, end) ->
            withChunk(
                chunk -> {
                  switch (job) {
                    case ValuationJob valuation -> value(chunk, valuation, start, end, interrupts);
                    case ImpliedJob implied -> search(chunk, implied, start, end, interrupts);
                    case RevaluationJob revaluation ->
                        revalue(chunk, revaluation, start, end, interrupts);
                  }
                }));
  }

  /** Does a whole job as one chunk, then times that chunk again, for benchmarks. */
  public List<DeviceTime> time(ValuationJob job, int runs) {
    List<DeviceTime> times = new ArrayList<>();
    Interrupts interrupts = new Interrupts();
    withChunk(
        chunk -> {
          value(chunk, job, 0, job.rows().size(), interrupts);
          for (int run = 0; run < runs; run++) {
            long start = System.nanoTime();
            Duration pricing = chunk.price(interrupts, 0).pricing();
            times.add(new DeviceTime(Duration.ofNanos(System.nanoTime() - start), pricing));
          }
        });
    return times;
  }

  private static void value(
      DeviceChunk chunk, ValuationJob job, int from, int to, Interrupts interrupts) {
    // A kernel writes every Greek if any is wanted.
    chunk.send(job, from, to, job.kind() == JobKind.GREEKS ? Greeks.COLUMNS : 1);
    chunk.price(interrupts, job.columns());
    chunk.deliver(job.columns(), (first, count, block) -> job.deliver(from + first, count, block));
  }

  private void search(DeviceChunk chunk, ImpliedJob job, int from, int to, Interrupts interrupts) {
    chunk.send(job, from, to, ImpliedJob.SEARCH_COLUMNS);
    chunk.forEachRow(programs.searching("startSearches"));
    for (DeviceChunk.Routed round = chunk.price(interrupts, 0);
        round.priced() + round.refused() > 0;
        round = chunk.price(interrupts, 0)) {
      job.countPrices(round.priced());
      chunk.forEachRow(programs.searching("stepSearches"));
    }
    chunk.download(ImpliedJob.ANSWER_COLUMN, 1);
    chunk.deliver(1, (first, count, block) -> job.deliver(from + first, count, block[0]));
  }

  private static void revalue(
      DeviceChunk chunk, RevaluationJob job, int from, int to, Interrupts interrupts) {
    List<ShiftedRows> ranges = job.ranges(from, to);
    List<Shifts> shifts = ranges.stream().map(ShiftedRows::shifts).toList();
    int groups = shifts.getFirst().groupCount();
    int atOnce = Math.clamp(Tuning.SCENARIO_PRICES / (to - from) / job.groupSize(), 1, groups);
    chunk.send(job, from, to, atOnce * job.groupSize());
    for (int first = 0; first < groups; first += atOnce) {
      chunk.send(job.rangeOf(from), shifts, first, Math.min(first + atOnce, groups));
      chunk.price(interrupts, 0);
      chunk.totals().deliver(job, first * job.groupSize(), ranges);
    }
  }

  private int rowsPerChunk(Job job, int rows) {
    int wanted = processor.isGpu() ? rowsOnGpu(job, rows) : Math.min(rows, Tuning.CPU_CHUNK_ROWS);
    // This keeps the launches that route and search short too.
    double seconds = launcher.mostWork();
    int prices = job.kind() == JobKind.REVALUE ? 1 : job.pricesPerRow();
    long affordable = (long) (seconds / router.coreSeconds(job.rows()) / prices);
    long fitting = device.globalMemoryBytes() / Tuning.DEVICE_BYTES_PER_CHUNK_ROW;
    if (job instanceof RevaluationJob revaluation) {
      fitting = Math.min(fitting, Tuning.SCENARIO_PRICES / revaluation.groupSize());
    }
    long least = (long) processor.computeUnits() * processor.lanes();
    return (int) Math.max(Math.min(wanted, Math.min(affordable, fitting)), least);
  }

  private static int rowsOnGpu(Job job, int rows) {
    int share = Math.max(Math.ceilDiv(rows, Tuning.GPU_CHUNKS), Tuning.GPU_LEAST_ROWS);
    return switch (job.kind()) {
      // Every chunk brings back a total for each shift, so those chunks are as long as may be.
      case REVALUE -> Math.min(rows, Tuning.GPU_CHUNK_ROWS);
      case IMPLIED -> Math.min(share, Tuning.GPU_SEARCH_ROWS);
      default ->
          Math.min(
              share, job.rows().hasCarries() ? Tuning.GPU_CARRIED_ROWS : Tuning.GPU_CHUNK_ROWS);
    };
  }

  private void withChunk(Consumer<DeviceChunk> work) {
    inFlight.acquireUninterruptibly();
    try {
      DeviceChunk chunk = idle.pollFirst();
      if (chunk != null) {
        use(chunk, work);
      } else {
        withScarceChunk(work);
      }
    } finally {
      inFlight.release();
    }
  }

  /** Pinning memory is slow, so chunks are added one at a time, and only while none falls idle. */
  private void withScarceChunk(Consumer<DeviceChunk> work) {
    DeviceChunk chunk;
    synchronized (growth) {
      chunk = idle.pollFirst();
      if (chunk == null) {
        use(
            new DeviceChunk(session, router, processor, programs, launcher, copiers, deliverers),
            work);
        return;
      }
    }
    use(chunk, work);
  }

  private void use(DeviceChunk chunk, Consumer<DeviceChunk> work) {
    try {
      work.accept(chunk);
    } catch (IllegalStateException callersFault) {
      // A changed book or a closed arena may recur, so it must not cost a chunk's memory.
      chunk.finish();
      idle.addFirst(chunk);
      throw callersFault;
    }
    // After a driver's failure the queue cannot be trusted, so the session is left to close it.
    idle.addFirst(chunk);
  }

  @Override
  public void close() {
    workers.close();
    copiers.close();
    deliverers.close();
    programs.awaitBuilds();
    session.close();
  }
}
