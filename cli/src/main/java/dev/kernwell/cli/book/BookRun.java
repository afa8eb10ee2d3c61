package dev.kernwell.cli.book;

import dev.kernwell.books.BookChunk;
import dev.kernwell.books.BookPipeline;
import dev.kernwell.books.BookPipeline.Delivery;
import dev.kernwell.books.BookReader;
import dev.kernwell.books.RowTally;
import dev.kernwell.cli.common.Caller;
import dev.kernwell.cli.common.Progress;
import dev.kernwell.cli.common.VectorApi;
import dev.kernwell.pricing.Book;
import dev.kernwell.pricing.Notice;
import dev.kernwell.pricing.Pricer;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opens a pricer while a book is being read, and lends it to the chunks of a pipeline. */
final class BookRun implements AutoCloseable {
  /** The Vector API takes half a second to warm up, in which plain loops do this many prices. */
  private static final long PRICES_WORTH_VECTORS = 20_000;

  private static final long PROGRESS_MILLIS = 200;

  /** From this work a row, a chunk keeps every core busy for long enough by itself. */
  private static final double WORK_WORTH_TURNS = 10;

  /** One such chunk is checked and summed while another is priced. */
  private static final int CHUNKS_AT_ONCE = 2;

  /** Formats what a chunk was priced at, and returns the part that goes in the book's order. */
  interface ChunkFormatter<T> {
    Delivery format(BookChunk chunk, T priced) throws IOException;
  }

  /** One opens the pricer, and one moves the progress bar. */
  private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(2);

  /** Fair, so that chunks are priced in about the order in which they are delivered. */
  private final Semaphore turns;

  private final long startNanos = System.nanoTime();
  private final AtomicLong rowsDone = new AtomicLong();
  private final Set<String> engines = new LinkedHashSet<>();
  private final Caller caller = Caller.current();
  private final Pricer.Builder builder;
  private final PricerOptions options;
  private @Nullable CompletableFuture<Pricer> opening;
  private boolean small;

  BookRun(PricerOptions options, Consumer<Notice> notices) {
    this.builder = options.builder().onNotice(notices);
    this.options = options;
    // A caller is one of a pricer's threads, so a bound on those allows only one.
    turns = new Semaphore(options.boundsThreads() ? 1 : CHUNKS_AT_ONCE, /* fair= */ true);
  }

  /** Starts opening the pricer for about this many prices, before the book has been read. */
  void openEarly(long prices) {
    opening = open(prices);
  }

  private CompletableFuture<Pricer> open(long prices) {
    small = (double) prices * options.workPerPrice() < PRICES_WORTH_VECTORS;
    return CompletableFuture.supplyAsync(
        () -> {
          if (!small) {
            VectorApi.load();
          }
          Pricer pricer = caller.open(builder);
          pricer.expect(prices, Book.of());
          return pricer;
        },
        threads);
  }

  /** Takes every chunk through {@code price}, then {@code format}, then what that returns. */
  <T> RunSummary forEachChunk(
      BookReader reader,
      int pricesPerRow,
      BiFunction<Pricer, BookChunk, T> price,
      ChunkFormatter<T> format,
      Progress progress)
      throws IOException {
    long expectedRows = reader.expectedRows();
    // A stream that has outlasted one chunk is taken to be long.
    long prices = (expectedRows < 0 ? 1_000_000 : expectedRows) * pricesPerRow;
    if (opening == null) {
      opening = open(prices);
    }
    Book sample = small ? Book.of() : reader.sample();
    CompletableFuture<Pricer> pricer =
        opening.thenApply(
            open -> {
              open.expect(prices, sample);
              return open;
            });
    boolean inTurns =
        options.boundsThreads() || options.workPerPrice() * pricesPerRow >= WORK_WORTH_TURNS;
    var _ =
        threads.scheduleAtFixedRate(
            () -> progress.update(rowsDone.get(), expectedRows),
            PROGRESS_MILLIS,
            PROGRESS_MILLIS,
            TimeUnit.MILLISECONDS);
    RowTally tally =
        BookPipeline.run(
            reader,
            chunk -> {
              Pricer open = opened(pricer);
              T priced =
                  inTurns ? inTurn(() -> price.apply(open, chunk)) : price.apply(open, chunk);
              return counted(format.format(chunk, priced), chunk.size(), open.engine());
            });
    opened(pricer); // Even a book with no rows needs its device to exist.
    return new RunSummary(tally, startNanos);
  }

  private static Pricer opened(CompletableFuture<Pricer> pricer) {
    try {
      return pricer.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private <T> T inTurn(Supplier<T> pricing) {
    turns.acquireUninterruptibly();
    try {
      return pricing.get();
    } finally {
      turns.release();
    }
  }

  private Delivery counted(Delivery delivery, int rows, String engine) {
    return () -> {
      delivery.run();
      engines.add(engine);
      rowsDone.addAndGet(rows);
    };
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
      caller.release(opening.resultNow());
    }
  }
}
