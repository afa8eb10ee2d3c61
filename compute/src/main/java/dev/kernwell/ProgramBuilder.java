package dev.kernwell;

import dev.kernwell.internal.ffi.Answer;
import dev.kernwell.internal.ffi.Cl;
import dev.kernwell.internal.program.Signature;
import java.lang.foreign.Arena;
import java.util.List;

/** Makes programs for a session. The caller holds a lease on it, and guards the signal handlers. */
final class ProgramBuilder {
  private static final long BUILD_LOG = 0x1183;

  private final Session session;
  private final Device device;

  ProgramBuilder(Session session) {
    this.session = session;
    this.device = session.device();
  }

  Program build(String source, String userOptions) {
    if (source.indexOf('\0') >= 0 || userOptions.indexOf('\0') >= 0) {
      throw new IllegalArgumentException("source and options must be text without NUL characters");
    }
    String options = withDefaults(userOptions);
    long id = compile(source, options);
    List<Signature> signatures;
    try {
      signatures =
          Signatures.of(id, unknown -> TypeProbe.resolve(this, device, source, options, unknown));
    } catch (RuntimeException e) {
      Cl.RELEASE_PROGRAM.status(id);
      throw e;
    }
    return new Program(session, id, options, signatures);
  }

  /** Drivers differ in their default language, and PoCL counts warnings aloud on the console. */
  private static String withDefaults(String options) {
    StringBuilder all =
        new StringBuilder(options.strip().replace('\n', ' ').replace('\r', ' ').replace('\t', ' '));
    if (!options.contains("-cl-std=")) {
      all.append(" -cl-std=CL1.2");
    }
    if (!options.contains("-Werror")) {
      all.append(" -w");
    }
    return all.append(" -cl-kernel-arg-info").toString().strip();
  }

  /** Builds source as it is, and returns the driver's program. */
  long compile(String source, String options) {
    try (Arena arena = Arena.ofConfined()) {
      // Some drivers refuse empty source.
      long text = arena.allocateFrom(source.isEmpty() ? "\n" : source).address();
      long id =
          Calls.create(
              Cl.CREATE_PROGRAM_WITH_SOURCE, session.context, 1, Calls.addressOf(arena, text), 0);
      return finish(id, options, arena);
    }
  }

  private long finish(long id, String options, Arena arena) {
    int status =
        Cl.BUILD_PROGRAM.status(
            id, 1, Calls.addressOf(arena, device.id), arena.allocateFrom(options).address());
    if (status == 0) {
      return id;
    }
    String log =
        Cl.GET_PROGRAM_BUILD_INFO.ask(id, device.id, BUILD_LOG).map(Answer::text).orElse("");
    Cl.RELEASE_PROGRAM.status(id);
    OpenClException cause = new OpenClException(Cl.BUILD_PROGRAM.symbol(), status);
    BuildException failure =
        new BuildException(
            "The build for "
                + device
                + " with options '"
                + options
                + "' failed ("
                + cause.statusName()
                + ")",
            log);
    failure.initCause(cause);
    throw failure;
  }
}
