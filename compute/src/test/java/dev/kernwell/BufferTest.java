package dev.kernwell;

import static dev.kernwell.ElementType.BYTE;
import static dev.kernwell.ElementType.CHAR;
import static dev.kernwell.ElementType.DOUBLE;
import static dev.kernwell.ElementType.FLOAT;
import static dev.kernwell.ElementType.INT;
import static dev.kernwell.ElementType.LONG;
import static dev.kernwell.ElementType.SHORT;
import static dev.kernwell.Kernels.SESSION;
import static dev.kernwell.Kernels.named;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BufferTest {
  @Provide
  Arbitrary<ElementType<?>> types() {
    return Arbitraries.of(BYTE, SHORT, CHAR, INT, LONG, FLOAT, DOUBLE);
  }

  @Property(tries = 60, seed = "2")
  void aBufferBehavesLikeAnArray(@ForAll("types") ElementType<?> type, @ForAll long seed) {
    behavesLikeAnArray(SESSION, type, new Random(seed), 100_000);
  }

  /** Applies random writes, fills, copies and mappings to a buffer and to plain memory. */
  static <A> void behavesLikeAnArray(
      Session session, ElementType<A> type, Random random, int most) {
    int length = random.nextInt(random.nextInt(4) == 0 ? 4 : most);
    long size = type.byteSize();
    MemorySegment model = type.segmentOf(randomArray(type, length, random));
    try (Buffer<A> buffer = session.upload(type, model)) {
      for (int step = 0; step < 8; step++) {
        int count = random.nextInt(length + 1);
        int at = random.nextInt(length - count + 1);
        A fresh = randomArray(type, count + 1, random);
        MemorySegment range = model.asSlice(at * size, count * size);
        range.copyFrom(type.segmentOf(fresh).asSlice(size));
        switch (step % 4) {
          case 0 -> buffer.write(at, fresh, 1, count);
          case 1 -> {
            try (Buffer<A> other = session.upload(type, type.segmentOf(fresh))) {
              other.copyTo(1, buffer, at, count);
            }
          }
          case 2 -> {
            try (Mapping mapping = buffer.map(at, count)) {
              mapping.segment().copyFrom(range);
            }
          }
          default -> {
            buffer.fill(at, count, 0);
            range.fill((byte) 0);
          }
        }
        assertThat(type.segmentOf(buffer.read(at, count)).mismatch(range)).isEqualTo(-1);
        assertThat(type.segmentOf(buffer.read()).mismatch(model)).isEqualTo(-1);
      }
    }
  }

  private static <A> A randomArray(ElementType<A> type, int length, Random random) {
    byte[] bytes = new byte[length * type.byteSize()];
    random.nextBytes(bytes);
    A array = type.newArray(length);
    type.segmentOf(array).copyFrom(MemorySegment.ofArray(bytes));
    return array;
  }

  @Test
  void everyTypeUploadsAndFills() {
    assertThat(filled(SESSION.upload(new byte[] {1, 2}), 255)).containsExactly(1, -1);
    assertThat(filled(SESSION.upload(new short[] {1, 2}), -300)).containsExactly(1, -300);
    assertThat(filled(SESSION.upload(new char[] {'a', 'b'}), 0x20AC)).containsExactly('a', '€');
    assertThat(filled(SESSION.upload(new int[] {1, 2}), 0xFFFFFFFFL)).containsExactly(1, -1);
    assertThat(filled(SESSION.upload(new long[] {1, 2}), Long.MAX_VALUE))
        .containsExactly(1, Long.MAX_VALUE);
    assertThat(filled(SESSION.upload(new float[] {1, 2}), 0.1)).containsExactly(1, 0.1f);
    assertThat(filled(SESSION.upload(new double[] {1, 2}), 0.1)).containsExactly(1, 0.1);
  }

  private static <A> A filled(Buffer<A> buffer, Number value) {
    buffer.fill(1, 1, value);
    return buffer.read();
  }

  @Test
  void aFillThatTheTypeCannotHoldIsRefused() {
    for (Number value : List.of(256, -129, 0.5, Double.NaN)) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> SESSION.allocate(BYTE, 1).fill(value))
          .withMessageContaining("cannot hold " + value);
    }
  }

  @Test
  void aBufferReachesPastTwoGibibytes() {
    long edge = 1L << 31;
    assumeTrue(SESSION.device().maxAllocationBytes() >= edge + 8, "needs the memory");
    try (Buffer<byte[]> big = SESSION.allocate(BYTE, edge + 8)) {
      big.fill(edge - 1001, 1009, 7);
      assertThat(big.read(edge - 1001, 1009)).containsOnly(7);
      big.write(edge - 2, new byte[] {1, 2, 3, 4});
      big.fill(edge + 2, 2, 9);
      big.copyTo(edge - 2, big, edge + 4, 4);
      named("poke").launch(Range.of(1), big, edge + 7);

      assertThat(big.read(edge - 2, 10)).containsExactly(1, 2, 3, 4, 9, 9, 1, 2, 3, 5);
      try (Mapping whole = big.map()) {
        assertThat(whole.segment().byteSize()).isEqualTo(edge + 8);
        assertThat(whole.segment().get(JAVA_BYTE, edge + 7)).isEqualTo((byte) 5);
      }
      assertThatIllegalArgumentException().isThrownBy(big::read).withMessageContaining("a range");
    }
  }

  @Test
  void aRangeOutsideTheBufferThrowsAndChangesNothing() {
    Buffer<int[]> v = SESSION.upload(new int[] {1, 2, 3});
    List<ThrowingCallable> outside =
        List.of(
            () -> v.read(2, 2),
            () -> v.read(-1, 1),
            () -> v.read(Long.MAX_VALUE, 2),
            () -> v.read(0, new int[2], 0, 3),
            () -> v.read(0, MemorySegment.ofArray(new int[4])),
            () -> v.write(new int[2]),
            () -> v.write(1, new int[3]),
            () -> v.write(0, new int[3], 1, 3),
            () -> v.fill(3, 1, 0),
            () -> v.copyTo(SESSION.allocate(INT, 2)),
            () -> v.map(1, 3));
    outside.forEach(assertThatIndexOutOfBoundsException()::isThrownBy);
    assertThat(v.read()).containsExactly(1, 2, 3);
  }

  @Test
  @SuppressWarnings("unchecked")
  void unsuitableArgumentsAreRefused() {
    Buffer<int[]> v = SESSION.upload(new int[] {1, 2, 3});
    Buffer<?> floats = SESSION.allocate(FLOAT, 3);
    List<ThrowingCallable> unsuitable =
        List.of(
            () -> SESSION.allocate(INT, -1),
            () -> SESSION.allocate(LONG, Long.MAX_VALUE),
            () -> SESSION.allocateHost(BYTE, SESSION.device().maxAllocationBytes() + 1),
            () -> SESSION.upload(INT, MemorySegment.ofArray(new byte[5])),
            () -> v.read(0, MemorySegment.ofArray(new int[3]).asReadOnly()),
            () -> v.copyTo(0, v, 1, 2),
            () -> v.copyTo((Buffer<int[]>) floats));
    unsuitable.forEach(assertThatIllegalArgumentException()::isThrownBy);
  }

  @Test
  void aClosedOrForeignSegmentIsRefused() throws Exception {
    Buffer<int[]> v = SESSION.upload(new int[] {1});
    Arena arena = Arena.ofConfined();
    MemorySegment segment = arena.allocate(JAVA_INT);
    IntConsumer refused =
        _ -> {
          assertThatIllegalStateException().isThrownBy(() -> v.write(0, segment));
          assertThatIllegalStateException().isThrownBy(() -> v.read(0, segment));
        };
    Kernels.together(1, refused);
    arena.close();
    refused.accept(0);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> v.write(0, MemorySegment.ofArray(new float[1])))
        .withMessageContaining("float[]");
    assertThat(v.read()).containsExactly(1);
  }

  @Test
  void aMappedBufferCannotBeUsedUntilItIsUnmapped() {
    Buffer<int[]> v = SESSION.upload(new int[] {1});
    Mapping mapping = v.map();
    MemorySegment segment = mapping.segment();
    segment.set(JAVA_INT, 0, 10);
    List<ThrowingCallable> uses =
        List.of(v::read, v::map, () -> named("add").launch(Range.of(1), v, 1));
    uses.forEach(
        use -> assertThatIllegalStateException().isThrownBy(use).withMessageContaining("mapped"));

    mapping.close();
    mapping.close();

    assertThatIllegalStateException().isThrownBy(() -> segment.get(JAVA_INT, 0));
    assertThatIllegalStateException().isThrownBy(mapping::segment);
    named("add").launch(Range.of(1), v, 1);
    assertThat(v.read()).containsExactly(11);
  }

  @Test
  void threadsShareOneBuffer() throws Exception {
    int slice = 30_000;
    int[] shared = IntStream.range(0, slice).toArray();
    try (Buffer<int[]> v = SESSION.allocate(INT, 9L * slice)) {
      v.write(0, shared);
      Kernels.together(
          8,
          thread -> {
            for (int round = 0; round < 30; round++) {
              int[] own = new Random(100 * thread + round).ints(slice).toArray();
              v.write((thread + 1L) * slice, own);
              assertThat(v.read((thread + 1L) * slice, slice)).isEqualTo(own);
              assertThat(v.read(0, slice)).isEqualTo(shared);
            }
          });
    }
  }

  /** Oclgrind is no CPU device, so it takes the path of a GPU; it also aborts on parallel calls. */
  @Test
  void stagedTransfersAreRightUnderOclgrind(@TempDir Path vendors) throws IOException {
    Path oclgrind = Path.of("/usr/lib/oclgrind/liboclgrind-rt-icd.so");
    assumeTrue(Files.exists(oclgrind), "needs Oclgrind");
    Files.writeString(vendors.resolve("oclgrind.icd"), oclgrind.toString());
    assertThat(new FreshJvm().withDriversIn(vendors).run(BufferTest.class, "staged")).isEmpty();
  }

  static void staged() throws Exception {
    assertThat(SESSION.device().isSimulator()).isTrue();
    Kernels.together(
        3,
        thread -> {
          long[] values =
              new Random(thread).longs(thread * (1L << 18) + (1 << 18) + thread % 2).toArray();
          try (Buffer<long[]> v = SESSION.allocate(LONG, values.length + 1)) {
            v.write(1, values);
            assertThat(v.read(1, values.length)).isEqualTo(values);
            assertThat(v.read(values.length, 1)).containsExactly(values[values.length - 1]);
          }
        });
  }
}
