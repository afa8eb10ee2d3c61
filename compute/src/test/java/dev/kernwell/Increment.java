package dev.kernwell;

/** A program that is quick to build, and adds the macro {@code STEP} to an int. */
final class Increment {
  static final String SOURCE = "kernel void increment(global int* v) { v[0] += STEP; }";

  private Increment() {}

  static Program build(Session session) {
    return session.build(SOURCE, "-DSTEP=1");
  }

  /** Runs the program, and returns its step. */
  static int run(Program program) {
    try (Buffer<int[]> value = program.session.upload(new int[] {0})) {
      program.kernel("increment").launch(Range.of(1), value);
      return value.read()[0];
    }
  }
}
