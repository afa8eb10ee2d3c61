package dev.kernwell.algorithms;

import dev.kernwell.Buffer;
import dev.kernwell.BuildException;
import dev.kernwell.CommandQueue;
import dev.kernwell.Device;
import dev.kernwell.ElementType;
import dev.kernwell.Program;
import dev.kernwell.Session;
import dev.kernwell.template.KernelSource;
import dev.kernwell.template.Operands;
import dev.kernwell.template.PlanCache;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * What a session keeps for its algorithms: their tuning, their programs and large scratch memory.
 */
final class SessionAlgorithms implements AutoCloseable {
  private static final int MOST_EDGE_BYTES = 16 << 20;
  private static final int MOST_EDGE_TABLES = 16;

  /** A program, with the tiling that it was built for. */
  record Built(Program program, Tiling tiling) {}

  final AlgorithmTuning tuning;
  final LargeScratch largeScratch;
  private final PlanCache<AlgorithmProgram, Built> programs =
      new PlanCache<>(built -> built.program.close());
  private final PlanCache<RankedEdges, Buffer<byte[]>> edgeTables = new PlanCache<>(Buffer::close);
  private final Session session;

  SessionAlgorithms(Session session, AlgorithmTuning tuning) {
    this.session = session;
    this.tuning = tuning;
    this.largeScratch = new LargeScratch(session);
  }

  static SessionAlgorithms of(Session session) {
    return session.attachment(
        SessionAlgorithms.class,
        owner -> new SessionAlgorithms(owner, AlgorithmTuning.of(owner.device())));
  }

  <T> T use(AlgorithmProgram program, Function<Built, T> action) {
    return programs.use(program, () -> buildToFit(program), action);
  }

  /** Runs an action with a histogram's edges on the device, where recent small ones stay. */
  void withEdges(RankedEdges edges, CommandQueue queue, Consumer<Buffer<byte[]>> action) {
    if (edgeTables.size() > MOST_EDGE_TABLES) {
      edgeTables.releaseAll();
    }
    try {
      edgeTables.use(
          edges,
          () -> {
            Buffer<byte[]> table = session.allocate(ElementType.BYTE, edges.table.length);
            queue.write(edges.table, table);
            return table;
          },
          table -> {
            action.accept(table);
            return table;
          });
    } finally {
      if (edges.table.length > MOST_EDGE_BYTES / MOST_EDGE_TABLES) {
        edgeTables.release(edges);
      }
    }
  }

  /** A kernel's limit on its groups depends on its registers, so only a build tells it. */
  private Built buildToFit(AlgorithmProgram program) {
    Device device = session.device();
    int limit = device.maxWorkGroupSize();
    while (true) {
      AlgorithmTuning fitted = tuning.within(limit, device);
      Tiling tiling = program.tiling(fitted);
      Program built = build(program, fitted);
      for (String name : built.kernelNames()) {
        limit = Math.min(limit, built.kernel(name).maxWorkGroupSize());
      }
      if (tiling.isChunked() || tiling.groupSize() <= limit) {
        return new Built(built, tiling);
      }
      built.close();
    }
  }

  private Program build(AlgorithmProgram program, AlgorithmTuning fitted) {
    if (program.needsDoubles() && !session.device().supportsDouble()) {
      throw Operands.of(program.label()).lackOfDoubles(session.device().name());
    }
    KernelSource source = program.tiling(fitted).source(fitted);
    program.writeTo(source, fitted);
    try {
      return session.build(source.text());
    } catch (BuildException e) {
      if (program.quotation().isEmpty()) {
        throw e;
      }
      throw new IllegalArgumentException(
          "the " + program.label() + " does not compile:\n" + program.quotation() + e.log().strip(),
          e);
    }
  }

  void release() {
    programs.releaseAll();
    edgeTables.releaseAll();
    largeScratch.release();
  }

  /** The session owns the programs and the memory, and frees them as it closes. */
  @Override
  public void close() {}
}
