package dev.kernwell;

import dev.kernwell.internal.ffi.Cl;
import dev.kernwell.internal.ffi.Lifetime;
import dev.kernwell.internal.ffi.SignalGuard;
import dev.kernwell.internal.program.BuiltProgram;
import dev.kernwell.internal.program.Signature;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Built OpenCL C, owned by its {@link Session}. Programs are thread-safe. */
public final class Program implements AutoCloseable {
  final Session session;
  final long id;
  final Lifetime lifetime;
  private final String options;
  private final String unitLogs;
  private final List<Signature> signatures;
  private final Map<String, Kernel> kernels = new ConcurrentHashMap<>();
  private final boolean precompiled;
  private @Nullable BuiltProgram built;

  Program(
      Session session,
      ProgramCompiler.Output output,
      String options,
      List<Signature> signatures,
      @Nullable BuiltProgram loadedFrom) {
    this.built = loadedFrom;
    this.precompiled = loadedFrom != null;
    this.session = session;
    this.id = output.id();
    this.unitLogs = output.unitLogs();
    this.options = options;
    this.signatures = signatures;
    this.lifetime =
        session.lifetime.child("the program", () -> Cl.RELEASE_PROGRAM.status(output.id()));
  }

  /**
   * The kernel of this name. Each call returns the same object, which this program owns.
   *
   * @throws IllegalArgumentException if there is none; the message lists the kernels
   */
  public Kernel kernel(String name) {
    lifetime.acquire();
    try {
      return kernels.computeIfAbsent(name, this::newKernel);
    } finally {
      lifetime.release();
    }
  }

  /** The names of the program's kernels. */
  public List<String> kernelNames() {
    return signatures.stream().map(Signature::name).toList();
  }

  /** The options that the program was built with, including those that Kernwell added. */
  public String options() {
    return options;
  }

  /** What the compiler said, which is often nothing without {@link ProgramBuilder#warnings}. */
  public String buildLog() {
    lifetime.acquire();
    try {
      return (unitLogs + ProgramCompiler.logOf(id, session.device())).strip();
    } finally {
      lifetime.release();
    }
  }

  /**
   * Whether this came from the disk cache or a {@link ProgramBinary}, and not from the compiler.
   */
  public boolean isPrecompiled() {
    return precompiled;
  }

  /**
   * This program in a form that can be saved, and loaded on the same kind of device.
   *
   * @throws UnsupportedFeatureException if the driver gives no binary
   */
  public ProgramBinary binary() {
    return new ProgramBinary(
        List.of(
            built()
                .orElseThrow(
                    () ->
                        new UnsupportedFeatureException(
                            session.device() + " gives no binary for this program"))));
  }

  /** Closes the program and its kernels. Launches in progress finish normally. */
  @Override
  public void close() {
    lifetime.close();
  }

  Optional<BuiltProgram> built() {
    lifetime.acquire();
    try {
      synchronized (kernels) {
        if (built == null) {
          built =
              LaunchGate.saving(session.device(), kernelNames(), this::driversBinary)
                  .map(
                      binary ->
                          new BuiltProgram(
                              ProgramBinary.targetOf(session.device()),
                              options,
                              signatures,
                              binary))
                  .orElse(null);
        }
        return Optional.ofNullable(built);
      }
    } finally {
      lifetime.release();
    }
  }

  /** PoCL generates its machine code only now. */
  private Optional<byte[]> driversBinary() {
    return SignalGuard.around(() -> ProgramCompiler.binaryOf(id, session.device()));
  }

  /** Equal for programs that are known to have the same binary. */
  Object code() {
    synchronized (kernels) {
      return built == null ? new Object() : Arrays.hashCode(built.binary());
    }
  }

  private Kernel newKernel(String name) {
    for (Signature signature : signatures) {
      if (signature.name().equals(name)) {
        return new Kernel(this, signature);
      }
    }
    // PoCL's own name for a kernel also finds it, and a binary that was saved with it has no other.
    for (Signature signature : signatures) {
      if (name.equals(Signatures.RENAMED + signature.name())
          || signature.name().equals(Signatures.RENAMED + name)) {
        return new Kernel(this, signature);
      }
    }
    throw new IllegalArgumentException(
        "the program has no kernel named '" + name + "'; it has " + kernelNames());
  }
}
