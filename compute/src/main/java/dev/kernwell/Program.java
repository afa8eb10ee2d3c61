package dev.kernwell;

import dev.kernwell.internal.ffi.Cl;
import dev.kernwell.internal.ffi.Lifetime;
import dev.kernwell.internal.program.Signature;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Built OpenCL C, owned by its {@link Session}. Programs are thread-safe. */
public final class Program implements AutoCloseable {
  final Session session;
  final long id;
  final Lifetime lifetime;
  private final String options;
  private final List<Signature> signatures;
  private final Map<String, Kernel> kernels = new ConcurrentHashMap<>();

  Program(Session session, long id, String options, List<Signature> signatures) {
    this.session = session;
    this.id = id;
    this.options = options;
    this.signatures = signatures;
    this.lifetime = session.lifetime.child("the program", () -> Cl.RELEASE_PROGRAM.status(id));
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

  /** Closes the program and its kernels. Launches in progress finish normally. */
  @Override
  public void close() {
    lifetime.close();
  }

  private Kernel newKernel(String name) {
    for (Signature signature : signatures) {
      if (signature.name().equals(name)) {
        return new Kernel(this, signature);
      }
    }
    throw new IllegalArgumentException(
        "the program has no kernel named '" + name + "'; it has " + kernelNames());
  }
}
