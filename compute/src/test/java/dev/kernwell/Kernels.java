package dev.kernwell;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;

/** The kernels of {@code arguments.cl}, on a session that lasts for the whole test run. */
final class Kernels {
  static final String SOURCE = resource("arguments.cl");
  static final Session SESSION = Session.open();
  static final Program PROGRAM = SESSION.build(SOURCE);

  /** Keeps the kernel {@code slow} busy for tens of milliseconds. */
  static final int SLOW_STEPS = SESSION.device().type() == DeviceType.GPU ? 4_000_000 : 20_000_000;

  private Kernels() {}

  static Kernel named(String name) {
    return PROGRAM.kernel(name);
  }

  /** Runs a task on some threads that start together, and throws if one fails. */
  static void together(int threads, IntConsumer task) throws Exception {
    CyclicBarrier start = new CyclicBarrier(threads);
    try (var pool = Executors.newFixedThreadPool(threads)) {
      List<Future<?>> results = new ArrayList<>();
      for (int i = 0; i < threads; i++) {
        int thread = i;
        results.add(
            pool.submit(
                () -> {
                  start.await();
                  task.accept(thread);
                  return null;
                }));
      }
      for (Future<?> result : results) {
        result.get();
      }
    }
  }

  private static String resource(String name) {
    try (InputStream in = Kernels.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
