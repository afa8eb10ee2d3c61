package dev.kernwell.parallel;

import dev.kernwell.Device;
import dev.kernwell.Kernel;
import dev.kernwell.Session;
import dev.kernwell.UnsupportedFeatureException;
import dev.kernwell.parallel.internal.emit.KernelText;
import dev.kernwell.parallel.internal.emit.Layout;
import dev.kernwell.parallel.internal.emit.Precision;
import dev.kernwell.parallel.internal.ir.Expr.Variable;
import dev.kernwell.parallel.internal.ir.Routine;
import dev.kernwell.parallel.internal.prove.Doubts;
import dev.kernwell.parallel.internal.prove.Prover;
import dev.kernwell.parallel.internal.translate.Translation;
import java.lang.classfile.TypeKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One translation's programs on one device. The first launch gets a program with only the checks
 * that it needs. Later launches use the same one, unless they need a check that it lacks.
 */
final class Builds {
  /** After this many programs, the next has every check, and is the last. */
  private static final int MOST_TRIES = 3;

  record Build(Doubts doubts, KernelText text, Kernel kernel) {}

  private final Session session;
  private final Layout layout;
  private final Routine routine;
  private final boolean fastMath;
  private final List<String> sources;
  private final List<Build> builds = new ArrayList<>();

  /** Programs that have thrown. Their checks are not forced on later launches that need none. */
  private final Set<Build> failed = new HashSet<>();

  private Map<Variable, Integer> lastArguments = Map.of();
  private Doubts lastDoubts = Doubts.NONE;

  Builds(
      Session session,
      Layout layout,
      Translation translation,
      boolean fastMath,
      List<String> sources) {
    this.session = session;
    this.layout = layout;
    this.routine = translation.routine();
    this.fastMath = fastMath;
    this.sources = sources;
    long most = session.device().localMemoryBytes();
    if (translation.localBytes() > most) {
      throw new IllegalArgumentException(
          "the kernel needs %s bytes of local memory, and %s has %s"
              .formatted(translation.localBytes(), session.device(), most));
    }
  }

  /** Takes the values of the kernel's int inputs and extents. */
  synchronized Build forLaunch(Map<Variable, Integer> arguments) {
    if (!arguments.equals(lastArguments)) {
      lastDoubts = Prover.prove(routine, arguments);
      lastArguments = arguments;
    }
    Doubts needed = lastDoubts;
    for (Build build : builds) {
      if (build.doubts.covers(lastDoubts)
          && (!failed.contains(build)
              || lastDoubts.covers(build.doubts)
              || builds.size() > MOST_TRIES)) {
        return build;
      }
      needed = failed.contains(build) ? needed : needed.and(build.doubts);
    }
    builds.add(build(builds.size() < MOST_TRIES ? needed : Prover.everything(routine)));
    return builds.getLast();
  }

  synchronized void noteFault(Build build) {
    failed.add(build);
  }

  private Build build(Doubts doubts) {
    Device device = session.device();
    String floats = String.valueOf(device.properties().get("CL_DEVICE_SINGLE_FP_CONFIG"));
    Precision precision =
        fastMath
            ? Precision.FAST
            : floats.contains("CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT")
                ? Precision.EXACT
                : Precision.THROUGH_DOUBLES;
    boolean isNvidia = device.hasExtension("cl_nv_device_attribute_query");
    KernelText text = KernelText.of(routine, doubts, precision, layout, isNvidia);
    if (text.types().contains(TypeKind.DOUBLE) && !device.supportsDouble()) {
      throw new UnsupportedFeatureException(
          device
              + " has no double precision, which this kernel needs; compute in floats and ask for withFastMath(), or choose another device");
    }
    if (text.types().contains(TypeKind.FLOAT) && !fastMath && !floats.contains("CL_FP_DENORM")) {
      throw new UnsupportedFeatureException(
          device
              + " rounds the smallest floats to zero, and so cannot give Java's results; ask for withFastMath(), or choose another device");
    }
    if (text.source().contains("cl_khr_int64_base_atomics")
        && !device.hasExtension("cl_khr_int64_base_atomics")) {
      throw new UnsupportedFeatureException(
          device + " has no atomics on longs; use ints, or choose another device");
    }
    sources.add(text.source());
    // Oclgrind cannot run all that its optimiser makes, such as the absolute value of an int.
    String options = precision.options() + (device.isSimulator() ? " -cl-opt-disable" : "");
    return new Build(doubts, text, session.build(text.source(), options).kernel(text.name()));
  }
}
