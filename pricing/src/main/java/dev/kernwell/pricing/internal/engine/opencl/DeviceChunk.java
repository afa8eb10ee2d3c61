package dev.kernwell.pricing.internal.engine.opencl;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.kernwell.CommandQueue;
import dev.kernwell.ElementType;
import dev.kernwell.Event;
import dev.kernwell.Kernel;
import dev.kernwell.Range;
import dev.kernwell.Session;
import dev.kernwell.pricing.internal.data.Greeks;
import dev.kernwell.pricing.internal.data.Output;
import dev.kernwell.pricing.internal.data.Shifts;
import dev.kernwell.pricing.internal.engine.Interrupts;
import dev.kernwell.pricing.internal.engine.Tuning;
import dev.kernwell.pricing.internal.engine.WorkerPool;
import dev.kernwell.pricing.internal.job.Job;
import dev.kernwell.pricing.internal.method.Algorithm;
import dev.kernwell.pricing.internal.method.Router;
import dev.kernwell.pricing.internal.method.code.JobKind;
import dev.kernwell.pricing.internal.method.code.KernelRecipe;
import dev.kernwell.pricing.internal.method.code.Processor;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Some rows on their way through a device: sent, routed there, priced and fetched. A chunk has its
 * own queue and buffers, is used by one thread at a time, and is reused.
 */
final class DeviceChunk {
  // The numbers of a reach and of a move, as in job.cl.
  private static final int REACH_SIZE = 2;
  private static final int MOVE_SIZE = 5;

  private final Router router;
  private final Processor processor;
  private final Programs programs;
  private final Launcher launcher;
  private final WorkerPool deliverers;
  private final int[] firstKeys;
  private final int keyCount;
  private final ElementType<?> real;
  private final CommandQueue queue;
  private final StagedRows rows;
  private final StagedBuffer<?> shifts;

  private final StagedBuffer<short[]> keys;
  private final StagedBuffer<int[]> order;
  private final StagedBuffer<int[]> tallies;
  private final StagedBuffer<?> results;
  private JobKind kind = JobKind.PRICE;
  private Set<Output> outputs = Output.PRICE_ALONE;
  private int groupSize = 1;
  private int items;
  private int firstRange;
  private int shiftCount;

  /**
   * How many of the items that wanted a price got one, and how many no algorithm took.
   *
   * @param pricing the time of the algorithms' kernels, by the device's clock
   */
  record Routed(int priced, int refused, Duration pricing) {}

  /** Takes the results of {@code count} rows from the chunk's row {@code first} on. */
  interface Receiver {
    void take(int first, int count, double[][] columns);
  }

  DeviceChunk(
      Session session,
      Router router,
      Processor processor,
      Programs programs,
      Launcher launcher,
      WorkerPool copiers,
      WorkerPool deliverers) {
    this.router = router;
    this.processor = processor;
    this.programs = programs;
    this.launcher = launcher;
    this.deliverers = deliverers;
    firstKeys = router.firstKeys();
    keyCount = firstKeys[firstKeys.length - 1];
    real = processor.single() ? ElementType.FLOAT : ElementType.DOUBLE;
    queue = session.newQueue();
    rows = new StagedRows(session, real, copiers);
    shifts = new StagedBuffer<>(session, real);

    keys = new StagedBuffer<>(session, ElementType.SHORT);
    order = new StagedBuffer<>(session, ElementType.INT);
    tallies = new StagedBuffer<>(session, ElementType.INT);
    results = new StagedBuffer<>(session, real);
  }

  /** Starts sending a job's rows, and makes room for this many columns of results. */
  void send(Job job, int from, int to, int columns) {
    kind = job.kind();
    outputs = job.outputs();
    rows.send(queue, job.rows(), from, to);
    results.deviceFor((long) columns * rows.count());
    groupSize = 1;
    items = rows.count();
  }

  /**
   * Makes each row an item under each of the groups of shifts from {@code from} up to {@code to}.
   *
   * @param own those of each range that the rows are in, from range {@code first} on
   */
  void send(int first, List<Shifts> own, int from, int to) {
    firstRange = first;

    groupSize = own.getFirst().groupSize();
    items = rows.count() * (to - from);
    shiftCount = (to - from) * groupSize;
    long each = REACH_SIZE + (long) MOVE_SIZE * shiftCount;
    shifts.reserve(each * own.size());
    for (int range = 0; range < own.size(); range++) {
      put(own.get(range), range * each, from * groupSize);
    }
    shifts.upload(queue, each * own.size());
  }

  private void put(Shifts own, long start, int firstShift) {
    double[] reach = {own.reach().least(), own.reach().most()};
    shifts.put(start, MemorySegment.ofArray(reach), 0, REACH_SIZE);
    long at = start + REACH_SIZE;
    for (double[] column : own.columns()) {
      shifts.put(at, MemorySegment.ofArray(column), firstShift, shiftCount);
      at += shiftCount;
    }
  }

  /**
   * Routes the items, prices them and waits.
   *
   * @param columns how many columns of results to bring to the host, in the same round trip
   */
  Routed price(Interrupts interrupts, int columns) {
    interrupts.check();
    int refused = route();
    int[] starts = sort();
    Launcher.Series series = launcher.series(kind, interrupts);
    List<Algorithm> algorithms = router.algorithms();
    List<Runnable> launches = new ArrayList<>();
    boolean mayDecline = false;
    for (int i = 0; i < algorithms.size(); i++) {
      Algorithm algorithm = algorithms.get(i);
      Batch batch = new Batch(starts[firstKeys[i + 1]]);
      for (int key = firstKeys[i + 1] - 1; starts[key + 1] < starts[firstKeys[i]]; key--) {
        if (starts[key] > starts[key + 1]) {
          batch.add(starts[key] - starts[key + 1], workOfItem(algorithm, key - firstKeys[i]));
        }
      }
      if (batch.count() > 0) {
        launches.add(prepare(algorithm, batch, series));
        mayDecline |= algorithm.mayDecline();
      }
    }
    // The dearest go first, and all have been building side by side.
    launches.reversed().forEach(Runnable::run);
    if (mayDecline) {
      tallies.download(queue, keyCount + 1L, 1);
    }
    download(0, columns);
    int declined = mayDecline ? tallies.host().get(JAVA_INT, 0) : 0;
    if (declined > 0) {
      // These have no key, and are hard, so they count as the dearest.
      double work = workOfItem(router.last(), router.last().route().keys() - 1);
      prepare(router.last(), new Batch(items).add(declined, work), series).run();
      download(0, columns);
    }
    series.await();
    return new Routed(starts[0], refused, series.total());
  }

  private double workOfItem(Algorithm algorithm, int key) {
    return algorithm.coreSeconds(key) * Greeks.markets(outputs) * groupSize;
  }

  /** Finds each item's key and the tally of each key, and returns how many items were refused. */
  private int route() {
    tallies.send(queue, new int[keyCount + 2], keyCount + 2);
    order.deviceFor(2L * items);
    List<Object> arguments = arguments(0, 0);
    arguments.add(keys.deviceFor(items));
    launchTiles(programs.routing("route"), arguments.toArray());
    tallies.download(queue, 0, keyCount + 1L);
    queue.finish();
    return tallies.host().getAtIndex(JAVA_INT, keyCount);
  }

  /**
   * Starts sorting the items from the highest key down, and returns how many have each key or a
   * higher.
   */
  private int[] sort() {
    int[] atLeast = new int[keyCount + 1];
    MemorySegment.copy(tallies.host(), JAVA_INT, 0, atLeast, 0, keyCount);
    for (int key = keyCount - 1; key >= 0; key--) {
      atLeast[key] += atLeast[key + 1];
    }
    if (atLeast[0] > 0) {
      tallies.send(queue, Arrays.copyOfRange(atLeast, 1, keyCount + 1), keyCount);
      launchTiles(
          programs.routing("sortByKey"), keys.device(), items, tallies.device(), order.device());
    }
    return atLeast;
  }

  private void launchTiles(Kernel kernel, Object... arguments) {
    int group = groupFor(kernel, Tuning.GPU_ROUTE_GROUP);
    Range range = Range.of((long) Math.ceilDiv(items, Tuning.TILE) * group).withLocal(group);
    queue.launch(kernel, range, arguments).close();
  }

  /** Starts building an algorithm's kernel, and returns what launches it over a batch. */
  private Runnable prepare(Algorithm algorithm, Batch batch, Launcher.Series series) {
    Supplier<Programs.Built> building =
        programs.start(algorithm, kind, batch.count() * groupSize, groupSize > 1);
    return () -> {
      Programs.Built built = building.get();
      series.launch(
          algorithm,
          batch,
          leastItems(built.recipe()),
          part -> launch(built.kernel(), built.recipe(), part.first(), part.count()));
    };
  }

  private int leastItems(KernelRecipe recipe) {
    int lanes = processor.isGpu() ? Tuning.GPU_LEAST_ITEMS : recipe.lanes();
    int lanesPerItem = recipe.team() * (recipe.sharesGroup() ? 1 : groupSize);
    return Math.max(Math.ceilDiv(processor.computeUnits() * lanes, lanesPerItem), 1);
  }

  private Event launch(Kernel kernel, KernelRecipe recipe, int first, int count) {
    boolean eachShift = kind == JobKind.REVALUE && !recipe.sharesGroup();
    long prices = eachShift ? count * roundUp(groupSize, recipe.lanes()) : count;
    long workItems = Math.ceilDiv(prices, recipe.lanes()) * recipe.team();
    int group = recipe.team() > 1 ? recipe.team() : groupFor(kernel, Tuning.GPU_GROUP);
    Range range = Range.of(roundUp(workItems, group)).withLocal(group);
    return queue.launch(kernel, range, arguments(first, count).toArray());
  }

  /** Starts a kernel that takes a job's parameters, with a work-item for each row. */
  void forEachRow(Kernel kernel) {
    int group = Math.min(Tuning.GPU_GROUP, kernel.maxWorkGroupSize());
    Range range = Range.of(roundUp(rows.count(), group)).withLocal(group);
    queue.launch(kernel, range, arguments(0, 0).toArray()).close();
  }

  /** Brings some columns of results to the host, and waits for them and all before. */
  void download(int firstColumn, int columns) {
    if (columns > 0) {
      results.download(queue, (long) firstColumn * rows.count(), (long) columns * rows.count());
    }
    queue.finish();
  }

  /**
   * Hands over the columns that were last downloaded, in blocks that stay in a core's cache. Those
   * of a long chunk go on several threads.
   */
  void deliver(int columns, Receiver receiver) {
    List<Runnable> parts = new ArrayList<>();
    for (int first = 0; first < rows.count(); first += Tuning.GPU_LEAST_ROWS) {
      int from = first;
      parts.add(
          () ->
              deliver(
                  columns, from, Math.min(from + Tuning.GPU_LEAST_ROWS, rows.count()), receiver));
    }
    if (parts.size() == 1) {
      parts.forEach(Runnable::run);
    } else {
      deliverers.runAll(parts);
    }
  }

  private void deliver(int columns, int from, int to, Receiver receiver) {
    double[][] block = new double[columns][Math.min(to - from, Tuning.DELIVERED_ROWS)];
    for (int first = from; first < to; first += block[0].length) {
      int count = Math.min(block[0].length, to - first);
      for (int column = 0; column < columns; column++) {
        results.get((long) column * rows.count() + first, block[column], count);
      }
      receiver.take(first, count, block);
    }
  }

  /** Waits for the commands that have been started. */
  void finish() {
    // Unlike the queue's own wait, this one outlasts an interrupt.
    queue.mark().toFuture().join();
  }

  /** Returns what adds up the values that the rows have under the shifts that were last sent. */
  ShiftTotals totals() {
    return new ShiftTotals(
        queue, results.device().slice(0, (long) items * groupSize), rows.count());
  }

  private List<Object> arguments(int first, int count) {
    List<Object> arguments = new ArrayList<>(rows.arguments());
    arguments.addAll(
        List.of(
            shifts.device(),
            programs.settings(),
            order.device(),
            tallies.device(),
            results.device(),
            kind.code(),
            outputs.stream().mapToInt(output -> 1 << output.column()).sum(),
            groupSize,
            firstRange,
            shiftCount,
            items,
            first,
            count));
    return arguments;
  }

  private int groupFor(Kernel kernel, int onGpu) {
    return processor.isGpu() ? Math.min(onGpu, kernel.maxWorkGroupSize()) : 1;
  }

  private static long roundUp(long value, int multiple) {
    return Math.ceilDiv(value, multiple) * multiple;
  }
}
