package dev.kernwell;

import static dev.kernwell.ElementType.INT;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A sub-buffer that is released out of turn ends the process on NVIDIA. */
class OverlappingSlicesTest {
  private static final int BLOCK = Kernels.SESSION.device().sliceAlignmentBytes() / Integer.BYTES;
  private static final int BLOCKS = 24;
  private static final int ROUNDS = Integer.getInteger("rounds", 6);

  /** More than an allocation keeps sub-buffers. */
  private static final int LAUNCHES = 150;

  @ParameterizedTest
  @ValueSource(strings = {"writtenInTurn", "readByManyThreads", "lentBeforeItsFirstUse"})
  void holds(String method) {
    new FreshJvm().run(OverlappingSlicesTest.class, method);
  }

  private static Buffer<int[]> anySlice(Buffer<int[]> v, Random random) {
    int start = BLOCK * random.nextInt(BLOCKS);
    return v.slice(start, random.nextLong(1, v.length() - start + 1));
  }

  private static void add(Program program, Buffer<int[]> slice, int[] expected) {
    program.kernel("add_to_each").launch(Range.of(1), slice, slice.length());
    for (int i = 0; i < slice.length(); i++) {
      expected[(int) slice.offsetInWhole() + i]++;
    }
  }

  static void writtenInTurn() {
    Random random = new Random(1);
    try (Session session = Session.open()) {
      Program program = session.load(Kernels.PROGRAM.binary());
      for (int round = 0; round < ROUNDS; round++) {
        int[] expected = random.ints(BLOCK * BLOCKS).toArray();
        try (Buffer<int[]> v = session.upload(expected)) {
          for (int i = 0; i < LAUNCHES; i++) {
            add(program, anySlice(v, random), expected);
            if (random.nextInt(10) == 0) {
              int at = random.nextInt(expected.length);
              v.write(at, new int[] {expected[at] = i});
            } else if (random.nextInt(20) == 0) {
              assertThat(v.read()).isEqualTo(expected);
            }
          }
          assertThat(v.read()).isEqualTo(expected);
        }
      }
    }
  }

  static void readByManyThreads() throws Exception {
    try (Session session = Session.open()) {
      Program program = session.load(Kernels.PROGRAM.binary());
      for (int round = 0; round < ROUNDS; round++) {
        int[] values = new Random(round).ints(BLOCK * BLOCKS).toArray();
        try (Buffer<int[]> v = session.upload(values)) {
          Kernels.together(4, thread -> readPairs(program, v, values, new Random(thread)));
        }
      }
    }
  }

  private static void readPairs(Program program, Buffer<int[]> v, int[] values, Random random) {
    try (CommandQueue queue = v.session().newQueue();
        Buffer<int[]> out = v.session().allocate(INT, 2)) {
      for (int i = 0; i < LAUNCHES / 4; i++) {
        Buffer<int[]> a = anySlice(v, random);
        Buffer<int[]> b = anySlice(v, random);
        queue.launch(program.kernel("firsts"), Range.of(1), out, a, b).close();
        assertThat(queue.read(out))
            .containsExactly(values[(int) a.offsetInWhole()], values[(int) b.offsetInWhole()]);
      }
    }
  }

  static void lentBeforeItsFirstUse() {
    Random random = new Random(2);
    try (Session session = Session.open()) {
      Program program = session.load(Kernels.PROGRAM.binary());
      for (int round = 0; round < ROUNDS; round++) {
        int[] expected = new int[BLOCK * BLOCKS];
        try (Buffer<int[]> v = session.upload(expected)) {
          Buffer<int[]> lent = anySlice(v, random);
          try (NativeHandle _ = Interop.lend(lent)) {
            for (int i = 0; i < LAUNCHES; i++) {
              add(program, i % 30 == 29 ? lent : anySlice(v, random), expected);
            }
          }
          assertThat(v.read()).isEqualTo(expected);
        }
      }
    }
  }
}
