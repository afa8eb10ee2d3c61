package dev.kernwell.pricing.engine.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kernwell.Kernel;
import dev.kernwell.Program;
import dev.kernwell.ProgramBinary;
import dev.kernwell.Session;
import dev.kernwell.pricing.engine.Tuning;
import dev.kernwell.pricing.lattice.Accuracy;
import dev.kernwell.pricing.lattice.Limits;
import dev.kernwell.pricing.lattice.Scheme;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The pricing kernel of one method and precision, built for each layout when first needed. */
final class Programs {
  private static final List<String> TREE_FILES =
      List.of("real", "contract", "job", "tree", "tree_rollback", "tree_kernel");

  private static final List<String> AUTO_FILES =
      List.of(
          "real",
          "contract",
          "job",
          "period",
          "interpolation",
          "ex_dividend",
          "root",
          "trinomial",
          "auto_kernel");

  /** Rows come in sizes of this many nodes, so that one build serves many step counts. */
  private static final int ROW_GRAIN = 256;

  private final Session session;
  private final Limits limits;
  private final String extraOptions;
  private final Map<Layout, Program> built = new HashMap<>();

  Programs(Session session, Limits limits, String extraOptions) {
    this.session = session;
    this.limits = limits;
    this.extraOptions = extraOptions;
  }

  Kernel kernel(Layout layout) {
    return program(layout).kernel("price");
  }

  synchronized Program program(Layout layout) {
    return built.computeIfAbsent(
        layout, _ -> session.build(source(), (options(layout) + " " + extraOptions).strip()));
  }

  /** Uses a saved program, if there is one, in place of a build. */
  synchronized void load(Layout layout, @Nullable ProgramBinary binary) {
    if (binary == null) {
      return;
    }
    Program program = session.load(binary);
    if (!program.options().contains(options(layout))) {
      throw new IllegalArgumentException(
          "The saved program is for another method, precision, number of steps or release of"
              + " Kernwell; save it again with these settings");
    }
    built.put(layout, program);
  }

  int rowNodes(Layout layout) {
    // A CPU's stack has room for the longest row, so one build serves every step count.
    int steps = layout.isGpu() ? limits.scheme().steps() : Scheme.MAX_STEPS;
    int nodes = Accuracy.treeWidth(steps, layout.lanes() > 1);
    return Math.ceilDiv(nodes + 3 * layout.depth(), ROW_GRAIN) * ROW_GRAIN;
  }

  private String options(Layout layout) {
    Map<String, Number> defines = Accuracy.byName(limits.single());
    // Lets a saved program be told apart from one of other source.
    defines.put("SOURCE_HASH", source().hashCode());
    defines.put("SINGLE", limits.single() ? 1 : 0);
    defines.put("SIMULATED", session.device().isSimulator() ? 1 : 0);
    defines.put("LANES", layout.lanes());
    if (limits.scheme().isTree()) {
      defines.put("DEPTH", layout.depth());
      defines.put("TEAM", layout.team());
      defines.put("ROW_NODES", rowNodes(layout));
      defines.put("FEED_UNROLL", layout.isGpu() ? Tuning.GPU_UNROLL : 1);
    }
    StringBuilder options = new StringBuilder("-w");
    if (limits.single()) {
      // Denormals in the far tail would slow a CPU badly.
      options.append(" -cl-single-precision-constant -cl-denorms-are-zero");
    }
    if (session.device().hasExtension("cl_nv_compiler_options") && layout.team() == 1) {
      options.append(" -cl-nv-maxrregcount=").append(Tuning.GPU_REGISTERS);
    }
    defines.forEach((name, value) -> options.append(" -D").append(name).append('=').append(value));
    return options.toString();
  }

  private String source() {
    StringBuilder source = new StringBuilder();
    for (String name : limits.scheme().isTree() ? TREE_FILES : AUTO_FILES) {
      source.append("#line 1 \"").append(name).append(".cl\"\n").append(resource(name + ".cl"));
    }
    return source.toString();
  }

  private static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(Programs.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
