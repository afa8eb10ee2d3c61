package dev.kernwell;

import dev.kernwell.internal.ffi.Cl;
import dev.kernwell.internal.ffi.Lifetime;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The driver's queues that are not yet released. The JVM waits for them as it exits, since PoCL
 * crashes if its libraries are torn down while it prepares a launch.
 *
 * <p>An entry also keeps its session reachable, even a forgotten one, and so keeps a sub-device
 * from being released under its queue.
 */
final class OpenQueues {
  /** A kernel that never ends must not keep the process alive. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

  private static final Map<Long, Lifetime> QUEUES = new ConcurrentHashMap<>();

  static {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(OpenQueues::awaitAll, "kernwell-exit"));
    } catch (IllegalStateException exiting) {
      // The first session was opened by a shutdown hook, which the JVM waits for anyway.
      System.getLogger("dev.kernwell").log(System.Logger.Level.DEBUG, "No exit hook", exiting);
    }
  }

  private OpenQueues() {}

  static void add(long queue, Lifetime lifetime) {
    QUEUES.put(queue, lifetime);
  }

  static void remove(long queue) {
    QUEUES.remove(queue);
    LaunchGate.forget(queue);
  }

  private static void awaitAll() {
    try {
      if (!QUEUES.isEmpty()) {
        Thread.ofPlatform()
            .daemon()
            .start(() -> QUEUES.forEach(OpenQueues::finish))
            .join(LONGEST_WAIT);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Waits for a queue unless it is closed, and ignores a failure. */
  static void finish(long queue, Lifetime lifetime) {
    if (lifetime.tryAcquire()) {
      Cl.FINISH.status(queue);
      lifetime.release();
    }
  }
}
