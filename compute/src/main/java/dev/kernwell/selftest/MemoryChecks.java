package dev.kernwell.selftest;

import static dev.kernwell.ElementType.BYTE;
import static dev.kernwell.ElementType.INT;
import static dev.kernwell.ElementType.LONG;
import static dev.kernwell.ElementType.SHORT;
import static dev.kernwell.selftest.Guarded.GUARD;

import dev.kernwell.Buffer;
import dev.kernwell.CommandQueue;
import dev.kernwell.ElementType;
import dev.kernwell.HostBuffer;
import dev.kernwell.Mapping;
import dev.kernwell.Range;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Transfers, mappings, copies and fills, each of a range in the middle of a buffer. */
final class MemoryChecks {
  /** The longest takes several stages of a transfer. */
  private static final List<Integer> LENGTHS = List.of(1, 1021, 1_200_007);

  private static final int MAX_KERNEL_LENGTH = 1021;

  /** Moves some ints to the output. */
  private interface Move {
    void apply(Rig rig, MemorySegment values, Buffer<int[]> guarded, int length);
  }

  private record Way(String name, Move move) {}

  private static final List<Way> WAYS =
      List.of(
          new Way("write", (_, values, guarded, _) -> guarded.write(GUARD, values)),
          new Way("read", MemoryChecks::read),
          new Way("map", MemoryChecks::map),
          new Way("pinned", MemoryChecks::pinned),
          new Way("copy", MemoryChecks::copy));

  private MemoryChecks() {}

  static List<Check> all() {
    List<Check> checks = new ArrayList<>();
    for (Way way : WAYS) {
      for (int length : LENGTHS) {
        checks.add(
            new Check("memory/" + way.name + "/" + length, rig -> move(rig, way.move, length)));
      }
    }
    for (ElementType<?> type : List.of(BYTE, SHORT, INT, LONG)) {
      checks.add(new Check("memory/fill/" + type.openClName(), rig -> fill(rig, type)));
    }
    for (String space : List.of("global", "constant", "private")) {
      Move move = (rig, values, guarded, length) -> byKernel(rig, space, values, guarded, length);
      checks.add(new Check("memory/kernel/" + space, rig -> move(rig, move, MAX_KERNEL_LENGTH)));
    }
    return checks;
  }

  private static void move(Rig rig, Move move, int length) {
    long[] values = Bits.random(length);
    Guarded<int[]> output = rig.output(INT, length);
    move.apply(rig, Bits.pack(INT, values), output.buffer(), length);
    output.expect(i -> values[i]);
  }

  private static Buffer<int[]> source(Rig rig, MemorySegment values, int length) {
    Buffer<int[]> source = rig.output(INT, length).buffer();
    source.write(GUARD, values);
    return source;
  }

  private static void read(Rig rig, MemorySegment values, Buffer<int[]> guarded, int length) {
    guarded.write(GUARD, source(rig, values, length).read(GUARD, length));
  }

  private static void map(Rig rig, MemorySegment values, Buffer<int[]> guarded, int length) {
    try (Mapping from = source(rig, values, length).map(GUARD, length);
        Mapping to = guarded.map(GUARD, length)) {
      to.segment().copyFrom(from.segment());
    }
  }

  private static void pinned(Rig rig, MemorySegment values, Buffer<int[]> guarded, int length) {
    Buffer<int[]> source = source(rig, values, length);
    try (HostBuffer<int[]> host = rig.session().allocateHost(INT, length + 1L);
        CommandQueue queue = rig.session().newQueue()) {
      host.segment().fill((byte) 0);
      queue.read(source, GUARD, host, 1, length);
      queue.write(host, 1, guarded, GUARD, length).await();
    }
  }

  private static void copy(Rig rig, MemorySegment values, Buffer<int[]> guarded, int length) {
    source(rig, values, length).copyTo(GUARD, guarded, GUARD, length);
  }

  private static void byKernel(
      Rig rig, String space, MemorySegment values, Buffer<int[]> guarded, int length) {
    rig.build(Rig.source("memory.cl"))
        .kernel("through_" + space)
        .launch(Range.of(length), rig.input(INT, Bits.unpack(INT, values)), guarded);
  }

  private static void fill(Rig rig, ElementType<?> type) {
    long pattern = Bits.narrow(type, 0x0123_4567_0809_0A0BL);
    int length = 1021;
    Guarded<?> output = rig.output(type, length);
    output.buffer().fill(GUARD, length, pattern);
    output.expect(_ -> pattern);
  }
}
