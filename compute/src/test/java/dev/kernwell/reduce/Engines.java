package dev.kernwell.reduce;

import dev.kernwell.Buffer;
import dev.kernwell.ElementType;
import dev.kernwell.Session;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** The ways to run a reduction. Their sessions last for the whole test run, to share builds. */
enum Engines implements Oracle.Engine {
  JAVA,
  /** The selected device, as a user gets it. */
  DEVICE,
  /** The selected device in the other layout: trees on a CPU, and chunks on a GPU. */
  OTHER_LAYOUT;

  /** Few, small groups, so that short inputs take every path of the tree kernels. */
  static final Layout SMALL_TREES = new Layout(32, 1024, 512, 37, 8);

  private Session session;

  synchronized Session session() {
    if (session == null) {
      session = Session.open();
      if (this == OTHER_LAYOUT) {
        force(session, Layout.of(session.device()).groupSize() == 1 ? SMALL_TREES : Layout.CHUNKS);
      }
    }
    return session;
  }

  static void force(Session session, Layout layout) {
    session.attachment(Plans.class, owner -> new Plans(owner, layout));
  }

  @Override
  public PartialResult run(Reduction reduction, ElementType<?> type, MemorySegment... inputs) {
    return this == JAVA ? reduction.partialInJava(inputs) : run(session(), reduction, type, inputs);
  }

  static PartialResult run(
      Session session, Reduction reduction, ElementType<?> type, MemorySegment... inputs) {
    Buffer<?>[] buffers =
        Arrays.stream(inputs).map(input -> session.upload(type, input)).toArray(Buffer<?>[]::new);
    try {
      return reduction.partial(buffers);
    } finally {
      Arrays.stream(buffers).forEach(Buffer::close);
    }
  }

  Number reduce(Reduction reduction, ElementType<?> type, Number... values) {
    return run(reduction, type, Oracle.segment(type, values)).value();
  }
}
