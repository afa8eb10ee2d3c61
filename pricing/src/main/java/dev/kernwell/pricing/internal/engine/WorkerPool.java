package dev.kernwell.pricing.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** A bounded set of threads that share out blocks of rows. Idle threads end by themselves. */
public final class WorkerPool implements AutoCloseable {
  /** Blocks per thread, so that none is left with much to finish alone. */
  private static final int BLOCKS_PER_THREAD = 8;

  private final int threads;
  private final ThreadPoolExecutor pool;

  /** The work on rows {@code from} up to {@code to}. */
  @FunctionalInterface
  public interface Block {
    /** Does the rows. */
    void run(int from, int to);
  }

  /** Makes a set of at most this many threads. */
  public WorkerPool(int threads) {
    this.threads = threads;
    pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            10,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().daemon().name("kernwell-pricer-", 1).factory());
    pool.allowCoreThreadTimeOut(true);
  }

  /** Returns the bound on the threads. */
  public int threads() {
    return threads;
  }

  /**
   * Runs the rows in blocks of {@code least} to {@code most}, and returns once no block is running.
   * A failure, or an interrupt of the caller, stops further blocks and is thrown.
   */
  public void run(int from, int to, int least, int most, Block block) {
    run(from, to, least, most, new Interrupts(), block);
  }

  /** As the other {@code run}, for a caller that may be another thread. */
  public void run(int from, int to, int least, int most, Interrupts interrupts, Block block) {
    int size =
        Math.clamp((to - from) / (threads == 1 ? 1 : threads * BLOCKS_PER_THREAD), least, most);
    int tasks = Math.min(threads, Math.ceilDiv(to - from, size));
    if (tasks <= 1) {
      for (long at = from; at < to; at += size) {
        interrupts.check();
        block.run((int) at, (int) Math.min(at + size, to));
      }
      return;
    }
    AtomicLong next = new AtomicLong(from);
    Runnable task =
        () -> {
          try {
            for (long at = next.getAndAdd(size); at < to; at = next.getAndAdd(size)) {
              interrupts.check();
              block.run((int) at, (int) Math.min(at + size, to));
            }
          } finally {
            next.set(to);
          }
        };
    // The caller is one of the threads, so a small job never leaves it.
    List<CompletableFuture<Void>> helpers = new ArrayList<>();
    for (int i = 1; i < tasks; i++) {
      helpers.add(CompletableFuture.runAsync(task, pool));
    }
    try {
      task.run();
    } finally {
      interrupts.await(CompletableFuture.allOf(helpers.toArray(CompletableFuture<?>[]::new)));
    }
  }

  /** Starts a task that nobody waits for, and whose failure does not matter. */
  public void start(Runnable task) {
    var _ = CompletableFuture.runAsync(task, pool);
  }

  /** Runs tasks on this pool's threads alone, in the order of their arrival, and waits for all. */
  public void runAll(List<Runnable> tasks) {
    await(
        CompletableFuture.allOf(
            tasks.stream()
                .map(task -> CompletableFuture.runAsync(task, pool))
                .toArray(CompletableFuture<?>[]::new)));
  }

  /** Waits for a result, and throws a failure as it was thrown. */
  public static <T> T await(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  @Override
  public void close() {
    pool.shutdown();
  }
}
