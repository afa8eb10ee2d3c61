package dev.kernwell.cli.book;

import dev.kernwell.books.BookChunk;
import dev.kernwell.books.BookReader;
import dev.kernwell.cli.common.Progress;
import dev.kernwell.cli.common.VectorApi;
import dev.kernwell.pricing.Pricer;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes a book through a pricer. The caller's thread splits the file into chunks while the device
 * opens. Each chunk then has a thread of its own: chunks are parsed and formatted side by side,
 * priced one at a time, since each call fills the cores or the GPU, and delivered in order.
 */
final class BookRun implements AutoCloseable {
  /** A chunk's text, columns and output, with room for the collector. */
  private static final long BYTES_PER_CHUNK = 64L << 20;

  /** A million rows can be parsed in the second that a GPU takes to open. */
  private static final int MAX_CHUNKS = 20;

  /** Enough to keep up with the one thread that reads; more only crowd out the JIT compiler. */
  private static final int MAX_TEXT_THREADS = 8;

  /** The Vector API takes half a second to warm up, in which plain loops do this many prices. */
  private static final long PRICES_WORTH_VECTORS = 20_000;

  private static final long PROGRESS_MILLIS = 200;

  /** The part of a chunk's work that goes in the file's order. */
  interface Delivery {
    void run() throws IOException;
  }

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Semaphore textThreads =
      new Semaphore(Math.min(Runtime.getRuntime().availableProcessors(), MAX_TEXT_THREADS), true);

  /** Fair, so that chunks are priced in about the order in which they are delivered. */
  private final Lock turn = new ReentrantLock(true);

  private final Pricer.Builder builder;
  private final double workPerPrice;
  private final Set<String> engines = new LinkedHashSet<>();
  private final Tally tally = new Tally();
  private @Nullable Future<Pricer> opening;
  private boolean small;

  /** {@code workPerPrice} is 1 for the method auto, and more for a large tree. */
  BookRun(Pricer.Builder builder, double workPerPrice) {
    this.builder = builder;
    this.workPerPrice = workPerPrice;
  }

  /** Starts opening the pricer for about this many prices, before the book has been read. */
  void openEarly(long prices) {
    opening = open(prices);
  }

  private Future<Pricer> open(long prices) {
    small = (double) prices * workPerPrice < PRICES_WORTH_VECTORS;
    return threads.submit(
        () -> {
          if (!small) {
            VectorApi.load();
          }
          return builder.expectedPrices(prices).open();
        });
  }

  /** Takes every chunk through {@code price}, then {@code format}, then what that returns. */
  <T> void forEachChunk(
      BookReader reader,
      int pricesPerRow,
      BiFunction<Pricer, BookChunk, T> price,
      BiFunction<BookChunk, T, Delivery> format,
      Progress progress)
      throws IOException {
    if (opening == null) {
      // A stream that has outlasted one chunk is taken to be long.
      opening =
          open((reader.expectedRows() < 0 ? 1_000_000 : reader.expectedRows()) * pricesPerRow);
    }
    Future<Pricer> pricer = opening;
    int limit = Math.clamp(Runtime.getRuntime().maxMemory() / BYTES_PER_CHUNK, 1, MAX_CHUNKS);
    Deque<Future<?>> running = new ArrayDeque<>();
    running.add(pricer);
    Future<?> previous = pricer;
    for (Optional<Supplier<BookChunk>> next = reader.nextUnparsed();
        next.isPresent();
        next = reader.nextUnparsed()) {
      Supplier<BookChunk> unparsed = next.get();
      Future<?> before = previous;
      previous =
          threads.submit(
              () -> {
                BookChunk chunk = asTextWork(unparsed);
                T result = inTurn(pricer.get(), chunk, price);
                Delivery delivery = asTextWork(() -> format.apply(chunk, result));
                before.get();
                tally.add(chunk);
                delivery.run();
                return null;
              });
      running.add(previous);
      while (running.size() > limit || (!running.isEmpty() && running.element().isDone())) {
        await(running.remove(), reader, progress);
      }
    }
    for (Future<?> task : running) {
      await(task, reader, progress);
    }
  }

  private <T> T asTextWork(Supplier<T> work) throws InterruptedException {
    textThreads.acquire();
    try {
      return work.get();
    } finally {
      textThreads.release();
    }
  }

  private <T> T inTurn(Pricer pricer, BookChunk chunk, BiFunction<Pricer, BookChunk, T> price)
      throws InterruptedException {
    turn.lockInterruptibly();
    try {
      T result = price.apply(pricer, chunk);
      engines.add(pricer.engine());
      return result;
    } finally {
      turn.unlock();
    }
  }

  /** Tasks are awaited in order, so the failure that is thrown is the first. */
  private void await(Future<?> task, BookReader reader, Progress progress) throws IOException {
    do {
      progress.update(tally.rows(), reader.expectedRows());
    } while (!endsSoon(task));
  }

  private static boolean endsSoon(Future<?> task) throws IOException {
    try {
      task.get(PROGRESS_MILLIS, TimeUnit.MILLISECONDS);
      return true;
    } catch (TimeoutException stillRunning) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    } catch (ExecutionException e) {
      switch (e.getCause()) {
        case IOException failure -> throw failure;
        case RuntimeException failure -> throw failure;
        case Error failure -> throw failure;
        case null, default -> throw new IllegalStateException(e);
      }
    }
  }

  Tally tally() {
    return tally;
  }

  /** Names what did the pricing, once it is done. */
  String engines() {
    String names = engines.isEmpty() ? "no device" : String.join(" and ", engines);
    // Vectors would not have helped, so the engine's advice to load them does not apply.
    return small ? names.replaceFirst("; --add-modules[^)]*", " as the book is small") : names;
  }

  @Override
  public void close() {
    threads.shutdownNow();
    threads.close();
    if (opening != null && opening.state() == Future.State.SUCCESS) {
      opening.resultNow().close();
    }
  }
}
