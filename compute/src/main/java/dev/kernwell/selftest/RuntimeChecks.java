package dev.kernwell.selftest;

import static dev.kernwell.ElementType.INT;

import dev.kernwell.CommandQueue;
import dev.kernwell.Device;
import dev.kernwell.Event;
import dev.kernwell.Kernel;
import dev.kernwell.Partition;
import dev.kernwell.Program;
import dev.kernwell.ProgramBinary;
import dev.kernwell.Range;
import dev.kernwell.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Loops, queues, events, binaries and sub-devices. The small kernel {@code stir} serves most. */
final class RuntimeChecks {
  private static final int LENGTH = 64;
  private static final Range RANGE = Range.of(LENGTH);

  /** Launches alternate between long and short, so that an unordered short one would overtake. */
  private static final List<Integer> ROUNDS = List.of(2000, 1, 2001, 2, 2002, 3);

  private RuntimeChecks() {}

  static List<Check> all() {
    return List.of(
        new Check("loop/long", RuntimeChecks::longLoop),
        new Check("loop/returned-struct", RuntimeChecks::returnedStruct),
        new Check("loop/uneven/plain", context -> unevenLoops(context, 0)),
        new Check("loop/uneven/after-barrier", context -> unevenLoops(context, 1)),
        new Check("event/in-order", context -> inOrder(context, 1)),
        new Check("event/across-queues", context -> inOrder(context, 2)),
        new Check("event/profiling", RuntimeChecks::profiling),
        new Check("binary/round-trip", RuntimeChecks::binaryRoundTrip),
        new Check("fission/equally", RuntimeChecks::equally),
        new Check("fission/counts", RuntimeChecks::byCounts),
        new Check("fission/affinity", RuntimeChecks::byAffinity));
  }

  static Program program(CheckContext context) {
    return context.build(CheckContext.source("stir.cl"));
  }

  static void stirOnce(Session session, Program program) {
    GuardedOutput<int[]> output = new GuardedOutput<>(session, INT, LENGTH);
    program.kernel("stir").launch(RANGE, output.buffer(), 3);
    expectStirred(output, List.of(3));
  }

  private static void expectStirred(GuardedOutput<int[]> output, List<Integer> launches) {
    output.expect(
        i -> {
          int value = (int) GuardedOutput.SENTINEL;
          for (int rounds : launches) {
            for (int round = 0; round < rounds; round++) {
              value = (value ^ value >>> 15) * 1_664_525 + rounds + i;
            }
          }
          return value;
        });
  }

  /** Mesa's llvmpipe silently leaves a loop after 65,535 rounds. */
  private static void longLoop(CheckContext context) {
    int rounds = 70_000;
    GuardedOutput<int[]> output = context.output(INT, LENGTH);
    program(context).kernel("stir").launch(RANGE, output.buffer(), rounds);
    expectStirred(output, List.of(rounds));
  }

  /** Mesa 25 loses a struct that passes through a loop of functions that it is told to inline. */
  private static void returnedStruct(CheckContext context) {
    GuardedOutput<int[]> output = context.output(INT, 3 * LENGTH);
    context.build(CheckContext.source("structs.cl")).kernel("turn").launch(RANGE, output.buffer());
    output.expect(
        i -> {
          int[] triple = {i / 3, 2, 3};
          for (int step = 0; step < 5; step++) {
            triple = new int[] {triple[1] + step, triple[2], triple[0] + triple[1]};
          }
          return triple[i % 3];
        });
  }

  /** PoCL 7 may give a whole work-group the number of rounds of one of its work-items. */
  private static void unevenLoops(CheckContext context, int withBarrier) {
    GuardedOutput<int[]> output = context.output(INT, LENGTH);
    String source = CheckContext.source("uneven_loops.cl");
    Kernel uneven =
        context.build("#define WITH_BARRIER " + withBarrier + "\n" + source).kernel("uneven");
    int group = Integer.highestOneBit(Math.min(uneven.maxWorkGroupSize(), LENGTH));
    uneven.launch(RANGE.withLocal(group), output.buffer());
    output.expect(id -> 15L * (id + 1) * (1 + Math.max(id % 11, 1)));
  }

  /** Launches take turns on the queues, each told to wait for the one before. */
  private static void inOrder(CheckContext context, int queueCount) {
    Kernel stir = program(context).kernel("stir");
    GuardedOutput<int[]> output = context.output(INT, LENGTH);
    List<Event> events = new ArrayList<>();
    try (CommandQueue first = context.session().newQueue();
        CommandQueue second = context.session().newQueue()) {
      for (int rounds : ROUNDS) {
        CommandQueue queue = events.size() % queueCount == 0 ? first : second;
        if (queueCount > 1 && !events.isEmpty()) {
          queue.after(events.getLast());
        }
        events.add(queue.launch(stir, RANGE, output.buffer(), rounds));
      }
      events.getLast().await();
      if (!events.stream().allMatch(Event::isDone)) {
        throw new WrongResult("the last command was complete before an earlier one");
      }
    }
    expectStirred(output, ROUNDS);
  }

  private static void profiling(CheckContext context) {
    Kernel stir = program(context).kernel("stir");
    GuardedOutput<int[]> output = context.output(INT, LENGTH);
    int rounds = 10_000;
    try (CommandQueue queue = context.session().newQueue()) {
      long start = System.nanoTime();
      Duration reported = queue.launch(stir, RANGE, output.buffer(), rounds).duration();
      // The two clocks may tick coarsely, and at slightly different rates.
      Duration most = Duration.ofNanos(System.nanoTime() - start).multipliedBy(2).plusMillis(20);
      if (!reported.isPositive() || reported.compareTo(most) > 0) {
        throw new WrongResult(
            "expected a time from 1 to " + most.toNanos() + " ns, but got " + reported.toNanos());
      }
    }
    expectStirred(output, List.of(rounds));
  }

  private static void binaryRoundTrip(CheckContext context) {
    ProgramBinary binary = program(context).binary();
    try (Session other = Session.open(context.device())) {
      stirOnce(other, other.load(binary));
    }
  }

  private static void equally(CheckContext context) {
    int units = unitsToDivide(context);
    List<Integer> sizes = Collections.nCopies(units / (units / 2), units / 2);
    requireSizes(sizes, runOnParts(context, Partition.equally(units / 2)));
  }

  private static void byCounts(CheckContext context) {
    int units = unitsToDivide(context);
    requireSizes(List.of(1, units - 1), runOnParts(context, Partition.byCounts(1, units - 1)));
  }

  private static void byAffinity(CheckContext context) {
    int units = unitsToDivide(context);
    List<Integer> sizes = runOnParts(context, Partition.byAffinity(Partition.Affinity.NEXT));
    if (sizes.isEmpty() || sizes.stream().mapToInt(Integer::intValue).sum() > units) {
      throw new WrongResult("expected parts of " + units + " compute units, but got " + sizes);
    }
  }

  private static int unitsToDivide(CheckContext context) {
    CheckContext.require(
        context.device().canPartition() && context.device().computeUnits() > 1, "fission");
    return context.device().computeUnits();
  }

  /** Returns the compute units of each part. */
  private static List<Integer> runOnParts(CheckContext context, Partition partition) {
    List<Device> parts = context.device().partition(partition);
    program(context);
    for (Device part : parts) {
      try (Session session = Session.open(part)) {
        stirOnce(session, session.build(CheckContext.source("stir.cl")));
      }
    }
    return parts.stream().map(Device::computeUnits).toList();
  }

  private static void requireSizes(List<Integer> expected, List<Integer> actual) {
    if (!expected.equals(actual)) {
      throw new WrongResult("expected parts of " + expected + " compute units, but got " + actual);
    }
  }
}
