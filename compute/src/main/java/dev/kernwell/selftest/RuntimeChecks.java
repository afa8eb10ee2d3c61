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

/** Queues, events, binaries and sub-devices. One small kernel, {@code stir}, serves them all. */
final class RuntimeChecks {
  private static final int LENGTH = 64;
  private static final Range RANGE = Range.of(LENGTH);

  /** Launches alternate between long and short, so that an unordered short one would overtake. */
  private static final List<Integer> ROUNDS = List.of(2000, 1, 2001, 2, 2002, 3);

  private RuntimeChecks() {}

  static List<Check> all() {
    return List.of(
        new Check("event/in-order", rig -> inOrder(rig, 1)),
        new Check("event/across-queues", rig -> inOrder(rig, 2)),
        new Check("event/profiling", RuntimeChecks::profiling),
        new Check("binary/round-trip", RuntimeChecks::binaryRoundTrip),
        new Check("fission/equally", RuntimeChecks::equally),
        new Check("fission/counts", RuntimeChecks::byCounts),
        new Check("fission/affinity", RuntimeChecks::byAffinity));
  }

  static Program program(Rig rig) {
    return rig.build(Rig.source("stir.cl"));
  }

  static void stirOnce(Session session, Program program) {
    Guarded<int[]> output = new Guarded<>(session, INT, LENGTH);
    program.kernel("stir").launch(RANGE, output.buffer(), 3);
    expectStirred(output, List.of(3));
  }

  private static void expectStirred(Guarded<int[]> output, List<Integer> launches) {
    output.expect(
        i -> {
          int value = (int) Guarded.SENTINEL;
          for (int rounds : launches) {
            for (int round = 0; round < rounds; round++) {
              value = (value ^ value >>> 15) * 1_664_525 + rounds + i;
            }
          }
          return value;
        });
  }

  /** Launches take turns on the queues, each told to wait for the one before. */
  private static void inOrder(Rig rig, int queueCount) {
    Kernel stir = program(rig).kernel("stir");
    Guarded<int[]> output = rig.output(INT, LENGTH);
    List<Event> events = new ArrayList<>();
    try (CommandQueue first = rig.session().newQueue();
        CommandQueue second = rig.session().newQueue()) {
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

  private static void profiling(Rig rig) {
    Kernel stir = program(rig).kernel("stir");
    Guarded<int[]> output = rig.output(INT, LENGTH);
    int rounds = 10_000;
    try (CommandQueue queue = rig.session().newQueue()) {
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

  private static void binaryRoundTrip(Rig rig) {
    ProgramBinary binary = program(rig).binary();
    try (Session other = Session.open(rig.device())) {
      stirOnce(other, other.load(binary));
    }
  }

  private static void equally(Rig rig) {
    int units = unitsToDivide(rig);
    List<Integer> sizes = Collections.nCopies(units / (units / 2), units / 2);
    requireSizes(sizes, runOnParts(rig, Partition.equally(units / 2)));
  }

  private static void byCounts(Rig rig) {
    int units = unitsToDivide(rig);
    requireSizes(List.of(1, units - 1), runOnParts(rig, Partition.byCounts(1, units - 1)));
  }

  private static void byAffinity(Rig rig) {
    int units = unitsToDivide(rig);
    List<Integer> sizes = runOnParts(rig, Partition.byAffinity(Partition.Affinity.NEXT));
    if (sizes.isEmpty() || sizes.stream().mapToInt(Integer::intValue).sum() > units) {
      throw new WrongResult("expected parts of " + units + " compute units, but got " + sizes);
    }
  }

  private static int unitsToDivide(Rig rig) {
    Rig.require(rig.device().canPartition() && rig.device().computeUnits() > 1, "fission");
    return rig.device().computeUnits();
  }

  /** Returns the compute units of each part. */
  private static List<Integer> runOnParts(Rig rig, Partition partition) {
    List<Device> parts = rig.device().partition(partition);
    program(rig);
    for (Device part : parts) {
      try (Session session = Session.open(part)) {
        stirOnce(session, session.build(Rig.source("stir.cl")));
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
