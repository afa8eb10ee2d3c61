package dev.kernwell.benchmarks.soak;

import dev.kernwell.Session;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs tasks in rounds on threads that are interrupted at random, and reads gauges between. */
public final class Soak {
  private static final int THREADS = 8;
  private static final int MILLIS_BETWEEN_INTERRUPTS = 20;

  /** NVIDIA's driver takes some tenths of a second to close a session. */
  private static final int CLEANER_MILLIS = 1000;

  private static final Duration LONGEST_TASK = Duration.ofMinutes(5);

  private final List<Map.Entry<String, Consumer<Random>>> tasks;
  private final List<Gauge> gauges;
  private final Random seeds = new Random(1);
  private final Map<String, Long> completed = new ConcurrentSkipListMap<>();
  private final AtomicLong cancelled = new AtomicLong();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  /** Each task checks its own result. */
  Soak(Map<String, Consumer<Random>> tasks, List<Gauge> gauges) {
    this.tasks = List.copyOf(new TreeMap<>(tasks).entrySet());
    this.gauges = gauges;
  }

  /** Takes the seconds to run for. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    if (arguments.length != 1 || !arguments[0].matches("[1-9]\\d{0,6}")) {
      System.err.println("Usage: scripts/soak [SECONDS]");
      System.exit(2);
    }
    Duration length = Duration.ofSeconds(Long.parseLong(arguments[0]));
    // Not closed by try, since after a failure that would wait for a task that hangs.
    Session session = Session.open();
    System.out.println("Soaking " + session.device() + " for " + length.toSeconds() + " s");
    Map<String, Consumer<Random>> tasks = new TreeMap<>(new ComputeTasks(session).all());
    tasks.putAll(new PricingTasks(session.device()).all());
    List<Gauge> gauges = new ArrayList<>(Gauge.ofProcess());
    gauges.add(Gauge.ofContextReferences(session));
    // The first use of a task builds its kernels.
    tasks.values().forEach(task -> task.accept(new Random(0)));
    new Soak(tasks, gauges).run(length, Math.clamp(length.toSeconds() / 15, 8, 40));
    System.out.println("Nothing grew, and every result was right.");
  }

  /**
   * Throws {@link IllegalStateException} if a task fails, hangs or never ends, or a gauge grows.
   */
  void run(Duration length, int rounds) throws IOException, InterruptedException {
    System.out.println("round\t" + String.join("\t", gauges.stream().map(g -> g.name).toList()));
    long start = System.nanoTime();
    for (int round = 1; round <= rounds; round++) {
      workUntil(start + length.toNanos() / rounds * round);
      Gauge.awaitCleaners(Duration.ofMillis(Math.min(length.toMillis(), CLEANER_MILLIS)));
      StringBuilder line = new StringBuilder().append(round);
      for (Gauge gauge : gauges) {
        line.append('\t').append(gauge.read());
      }
      System.out.println(line);
    }
    System.out.println("Completed " + completed + "; cancelled " + cancelled);
    gauges.forEach(System.out::println);
    List<Gauge> growing = gauges.stream().filter(Gauge::grows).toList();
    if (!growing.isEmpty()) {
      throw new IllegalStateException("A leak: " + growing);
    }
    if (completed.size() < tasks.size()) {
      throw new IllegalStateException("Some task never got to its end; run for longer");
    }
  }

  private void workUntil(long deadline) throws InterruptedException {
    List<Thread> workers = new ArrayList<>();
    for (int i = 0; i < THREADS; i++) {
      Random random = new Random(seeds.nextLong());
      workers.add(Thread.ofPlatform().daemon().start(() -> work(random, deadline)));
    }
    while (isRunning(deadline)) {
      Thread.sleep(MILLIS_BETWEEN_INTERRUPTS);
      workers.get(seeds.nextInt(THREADS)).interrupt();
    }
    for (Thread worker : workers) {
      if (!worker.join(LONGEST_TASK)) {
        Throwable where = new Throwable(worker.getName() + " hangs here");
        where.setStackTrace(worker.getStackTrace());
        failure.compareAndSet(null, where);
      }
      Throwable cause = failure.get();
      if (cause != null) {
        throw new IllegalStateException("A task failed", cause);
      }
    }
  }

  private boolean isRunning(long deadline) {
    return failure.get() == null && System.nanoTime() - deadline < 0;
  }

  private void work(Random random, long deadline) {
    do {
      Map.Entry<String, Consumer<Random>> task = tasks.get(random.nextInt(tasks.size()));
      try {
        task.getValue().accept(random);
        completed.merge(task.getKey(), 1L, Long::sum);
      } catch (RuntimeException | Error e) {
        if (e instanceof CancellationException && Thread.currentThread().isInterrupted()) {
          cancelled.incrementAndGet();
        } else {
          failure.compareAndSet(null, e);
        }
      }
      boolean _ = Thread.interrupted();
    } while (isRunning(deadline));
  }
}
