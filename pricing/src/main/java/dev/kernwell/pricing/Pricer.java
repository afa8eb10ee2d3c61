package dev.kernwell.pricing;

import dev.kernwell.DeviceSelector;
import dev.kernwell.Partition;
import dev.kernwell.ProgramBinary;
import dev.kernwell.pricing.internal.data.Black76;
import dev.kernwell.pricing.internal.data.Column;
import dev.kernwell.pricing.internal.data.Output;
import dev.kernwell.pricing.internal.data.Rows;
import dev.kernwell.pricing.internal.data.Values;
import dev.kernwell.pricing.internal.engine.Engine;
import dev.kernwell.pricing.internal.engine.WorkerPool;
import dev.kernwell.pricing.internal.engine.jvm.JvmEngine;
import dev.kernwell.pricing.internal.engine.opencl.BuildSettings;
import dev.kernwell.pricing.internal.job.ImpliedJob;
import dev.kernwell.pricing.internal.job.Job;
import dev.kernwell.pricing.internal.job.RowFaults;
import dev.kernwell.pricing.internal.job.ValuationJob;
import dev.kernwell.pricing.internal.method.Router;
import java.lang.foreign.MemorySegment;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Prices options, one or millions at a time, on OpenCL devices or on the JVM.
 *
 * <p>A pricer owns threads and device memory, so open one, keep it, and close it. Any number of
 * threads may call it. A call on a book rejects bad rows one by one and does the rest; a call on
 * one option throws {@link IllegalArgumentException} instead. An interrupted call throws {@link
 * java.util.concurrent.CancellationException}.
 */
public final class Pricer implements AutoCloseable {
  private final Router router;
  private final WorkerPool workers;
  private final Engines engines;

  /** Calls share it, and closing waits for them. */
  private final ReentrantReadWriteLock use = new ReentrantReadWriteLock();

  private boolean closed;
  private volatile @Nullable Engine latest;

  private Pricer(Router router, int threads, Engines.Settings settings) {
    this.router = router;
    workers = new WorkerPool(threads);
    engines = new Engines(settings, router, workers);
  }

  /** Opens a pricer with every default of {@link Builder}. */
  public static Pricer open() {
    return builder().open();
  }

  /** Starts a pricer with other settings. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the price of one option, in the currency of its spot. */
  public double price(Option option) {
    Objects.requireNonNull(option, "option");
    // Making a book and a job of one option would cost more than its price.
    double quick =
        whileOpen(
            () -> {
              JvmEngine jvm = router.single() ? null : engines.jvmForOnePrice();
              if (jvm == null) {
                return Double.NaN;
              }
              latest = jvm;
              return jvm.price(option.contract());
            });
    if (!Double.isNaN(quick)) {
      return quick;
    }
    Valuation valuation = value(Book.of(option));
    Rejection.requireNone(valuation.rejections());
    return valuation.price(0);
  }

  /** Returns the prices of a book. */
  public Valuation value(Book book) {
    Rows rows = book.pricedRows();
    return withEngine(
        rows,
        1,
        engine -> {
          Supplier<double[]> prices = ResultColumn.start(rows.size(), workers);
          List<Rejection> rejections =
              run(
                  engine,
                  faults -> ValuationJob.of(router, rows, Map.of(Output.PRICE, prices), faults));
          return new Valuation(prices.get(), Map.of(), rejections);
        });
  }

  /** Returns the prices of a book, and these measures of each row. */
  public Valuation value(Book book, List<? extends Measure> measures) {
    List<Measure> wanted = List.copyOf(new LinkedHashSet<>(measures));
    Rows rows =
        (wanted.stream().allMatch(Greek.class::isInstance) ? book : book.frozen()).pricedRows();
    return withEngine(
        rows,
        1 + wanted.size(),
        engine -> {
          Supplier<double[]> priced = ResultColumn.start(rows.size(), workers);
          Map<Output, Supplier<double[]>> outputs = new EnumMap<>(Map.of(Output.PRICE, priced));
          for (Measure measure : wanted) {
            if (measure instanceof Greek) {
              outputs.put(Output.valueOf(measure.name()), ResultColumn.start(rows.size(), workers));
            }
          }
          List<Rejection> rejections =
              run(engine, faults -> ValuationJob.of(router, rows, outputs, faults));
          Function<Rows, double[]> prices = moved -> output(engine, moved, Output.PRICE);
          Supplier<double[]> rhos = outputs.get(Output.RHO);
          if (rhos != null) {
            Black76.correctRho(rows, priced.get(), rhos.get(), prices);
          }
          Map<Measure, double[]> named = new HashMap<>();
          for (Measure measure : wanted) {
            named.put(
                measure,
                switch (measure) {
                  case Greek greek ->
                      Objects.requireNonNull(outputs.get(Output.valueOf(greek.name()))).get();
                  case Sensitivity sensitivity ->
                      new Differences(
                              router,
                              rows,
                              priced.get(),
                              (moved, output) -> output(engine, moved, output))
                          .of(sensitivity);
                  case EarlyExercise exercise ->
                      new ExerciseSearch(rows, priced.get(), prices).of(exercise);
                });
          }
          return new Valuation(priced.get(), named, rejections);
        });
  }

  private double[] output(Engine engine, Rows rows, Output output) {
    Map<Output, Supplier<double[]>> columns =
        new EnumMap<>(Map.of(Output.PRICE, ResultColumn.start(rows.size(), workers)));
    Supplier<double[]> column =
        columns.computeIfAbsent(output, _ -> ResultColumn.start(rows.size(), workers));
    run(engine, faults -> ValuationJob.of(router, rows, columns, faults));
    return column.get();
  }

  /**
   * Writes the prices of a book to the start of an array, with NaN for a rejected row. After an
   * exception, some of them may have been written.
   *
   * @return the rejected rows, in order
   * @throws IllegalArgumentException before any work, if the array is too short or is one of the
   *     book's columns
   */
  public List<Rejection> valueInto(Book book, double[] prices) {
    return valueInto(book, MemorySegment.ofArray(prices));
  }

  /**
   * Writes the prices of a book to the start of a segment, as doubles in native byte order, with
   * NaN for a rejected row. After an exception, some of them may have been written.
   *
   * @return the rejected rows, in order
   * @throws IllegalArgumentException before any work, if the segment is too short, read-only or
   *     confined to a thread, or if the prices would overwrite one of the book's columns
   * @throws IllegalStateException if its arena or a column's is closed before the call ends; the
   *     JDK may then interrupt the calling thread too
   */
  public List<Rejection> valueInto(Book book, MemorySegment prices) {
    MemorySegment checked = CallerMemory.prices(prices, book.rows());
    Rows rows = book.pricedRows();
    return withEngine(
        rows,
        1,
        engine -> run(engine, faults -> ValuationJob.prices(router, rows, checked, faults)));
  }

  /** Returns the prices and all five Greeks of a book. */
  public Valuation valueWithGreeks(Book book) {
    return value(book, Measure.greeks());
  }

  /** Returns the volatility at which one option is worth {@code marketPrice}. */
  public double impliedVolatility(Option option, double marketPrice) {
    ImpliedVolatilities implied = implied(Book.of(option), new double[] {marketPrice});
    Rejection.requireNone(implied.rejections());
    return implied.volatility(0);
  }

  /**
   * Returns the volatilities at which a book's rows are worth their market prices; the book's own
   * volatilities are ignored. A price that no one volatility gives is rejected, with the reason.
   *
   * @throws IllegalArgumentException if there is not one price for each row
   */
  public ImpliedVolatilities implied(Book book, double[] marketPrices) {
    book.requireOnePerRow(marketPrices.length, "market prices");
    Rows rows = book.pricedRows().with(Column.MARKET_PRICE, new Values.Numbers(marketPrices));
    return withEngine(
        rows,
        ImpliedJob.TYPICAL_PRICES,
        engine -> {
          RowFaults faults = new RowFaults(engine.name());
          Supplier<double[]> volatilities = ResultColumn.start(rows.size(), workers);
          ImpliedJob job = new ImpliedJob(router, rows, volatilities, faults);
          engine.run(job, 0, book.size());
          return new ImpliedVolatilities(volatilities.get(), faults, job.pricesComputed());
        });
  }

  /**
   * Returns the value of a portfolio now and in every scenario of a set. Memory grows with the
   * rows, and with the underlyings and groups times the scenarios.
   *
   * @throws IllegalArgumentException if the underlyings or groups are too many for the set, or as
   *     {@link ScenarioSet#moves} does
   */
  public ScenarioValues risk(Portfolio portfolio, ScenarioSet scenarios) {
    return withEngine(
        portfolio.rows(),
        scenarios.size(),
        engine -> new Revaluation(router, engine, workers, portfolio.frozen(), scenarios).run());
  }

  /** Returns the value of a portfolio now and in every scenario of a grid. */
  public RiskGrid risk(Portfolio portfolio, Scenarios scenarios) {
    return RiskGrid.of(risk(portfolio, scenarios.asSet()));
  }

  /** Revalues {@linkplain Portfolio#of positions in a book's options} on a grid. */
  public RiskGrid risk(Book book, double[] units, Scenarios scenarios) {
    return risk(Portfolio.of(book, units), scenarios);
  }

  /**
   * Revalues {@linkplain Portfolio#of positions in a book's options}, with their underlyings, in a
   * set.
   */
  public ScenarioValues risk(
      Book book, double[] units, List<String> underlyings, ScenarioSet scenarios) {
    return risk(Portfolio.of(book, units).withUnderlyings(underlyings), scenarios);
  }

  /**
   * Announces a job that will arrive in chunks, so that {@code auto} weighs it as a whole. If it
   * pays for a GPU, that starts to open in the background and does every chunk. Otherwise the JVM
   * does every chunk. Either way the same job gives the same bits, unless the GPU fails. Call this
   * before the first chunk; a second call may give a better sample.
   *
   * @param prices about how many prices the job needs in all
   * @param sample some of its rows; with none, they are taken to be ordinary American options
   */
  public void expect(long prices, Book sample) {
    if (prices < 0) {
      throw new IllegalArgumentException("prices cannot be negative, but is " + prices);
    }
    whileOpen(
        () -> {
          engines.expect(prices, sample.pricedRows());
          return sample;
        });
  }

  /** Returns, for people, what did the latest call or, before any, what would do a small one. */
  public String engine() {
    Engine engine = latest;
    return engine == null ? withEngine(Rows.of(0), 0, Engine::name) : engine.name();
  }

  /**
   * Returns the built kernels, for {@link Builder#programBinary}: those that price any book, and
   * any others that this pricer has needed.
   *
   * @throws dev.kernwell.UnsupportedFeatureException if this pricer runs on the JVM
   */
  public ProgramBinary programBinary() {
    return withEngine(Rows.of(0), 0, _ -> engines.binary());
  }

  /** Waits for calls in progress, then frees the threads and devices. Closing twice is harmless. */
  @Override
  public void close() {
    use.writeLock().lock();
    try {
      if (!closed) {
        closed = true;
        workers.close();
        engines.close();
      }
    } finally {
      use.writeLock().unlock();
    }
  }

  private static List<Rejection> run(Engine engine, Function<RowFaults, Job> work) {
    RowFaults faults = new RowFaults(engine.name());
    Job job = work.apply(faults);
    engine.run(job, 0, job.rows().size());
    return Rejection.of(faults);
  }

  private <T> T withEngine(Rows book, int pricesPerRow, Function<Engine, T> job) {
    return whileOpen(
        () ->
            engines.run(
                (long) book.size() * pricesPerRow,
                book,
                engine -> {
                  latest = engine;
                  return job.apply(engine);
                }));
  }

  private <T> T whileOpen(Supplier<T> call) {
    use.readLock().lock();
    try {
      if (closed) {
        throw new IllegalStateException("The pricer is closed");
      }
      return call.get();
    } finally {
      use.readLock().unlock();
    }
  }

  /** The settings of a pricer. Not thread-safe. */
  public static final class Builder {
    private static final int MAX_THREADS = 4096;

    private @Nullable DeviceSelector device;
    private @Nullable Partition split;
    private int threads = Runtime.getRuntime().availableProcessors();
    private Method method = Method.auto();
    private Precision precision = Precision.DOUBLE;
    private String buildOptions = "";
    private @Nullable ProgramBinary binary;
    private Consumer<Notice> notices =
        notice -> System.getLogger("dev.kernwell").log(System.Logger.Level.WARNING, notice.text());

    private Builder() {}

    /**
     * Sets where prices are computed; by default {@code KERNWELL_DEVICE}, or else {@code auto}.
     * Under {@code auto}, small jobs run on the JVM without loading OpenCL, and large ones on a GPU
     * that is faster. If that fails, the JVM takes over, with a notice.
     */
    public Builder device(DeviceSelector device) {
      this.device = Objects.requireNonNull(device, "device");
      return this;
    }

    /** Sets the device by a {@linkplain DeviceSelector selector} such as {@code "gpu,java"}. */
    public Builder device(String selector) {
      return device(DeviceSelector.parse(selector));
    }

    /** Partitions the selected device, and shares each job among all the parts. */
    public Builder split(Partition split) {
      this.split = Objects.requireNonNull(split, "split");
      return this;
    }

    /** Sets how many threads work on a call in the JVM; by default one for each processor. */
    public Builder threads(int threads) {
      if (threads < 1 || threads > MAX_THREADS) {
        throw new IllegalArgumentException("threads must be 1 to 4,096, but is " + threads);
      }
      this.threads = threads;
      return this;
    }

    /** Sets the method; {@link Method#auto} by default. */
    public Builder method(Method method) {
      this.method = Objects.requireNonNull(method, "method");
      return this;
    }

    /** Sets the precision; double by default. The JVM computes in double and then rounds. */
    public Builder precision(Precision precision) {
      this.precision = Objects.requireNonNull(precision, "precision");
      return this;
    }

    /** Adds options for the OpenCL compiler. The stated accuracy holds only without any. */
    public Builder buildOptions(String options) {
      // A saved program records its options on one line.
      buildOptions = options.strip().replaceAll("[\\t\\r\\n]+", " ");
      return this;
    }

    /**
     * Loads {@linkplain Pricer#programBinary saved kernels} in place of building them. Opening
     * fails if they are for another method, precision or build options. Those of another release
     * are rebuilt from source, with a notice.
     */
    public Builder programBinary(ProgramBinary binary) {
      this.binary = Objects.requireNonNull(binary, "binary");
      return this;
    }

    /**
     * Sets who is told, on any thread, when another device is used than the first choice, saved
     * kernels are rebuilt, or single precision would be much faster. By default that is the {@link
     * System.Logger} named {@code dev.kernwell}.
     */
    public Builder onNotice(Consumer<Notice> notices) {
      this.notices = Objects.requireNonNull(notices, "notices");
      return this;
    }

    /**
     * Opens the pricer.
     *
     * @throws dev.kernwell.NoSuchDeviceException if the selected device does not exist
     * @throws dev.kernwell.UnsupportedFeatureException if it lacks the precision or the split
     */
    public Pricer open() {
      DeviceSelector selector = device == null ? DeviceSelector.fromEnvironment() : device;
      Consumer<Notice> told = notices;
      return new Pricer(
          method.router(precision),
          threads,
          new Engines.Settings(
              selector,
              split,
              new BuildSettings(
                  buildOptions,
                  binary,
                  text -> told.accept(new Notice(Notice.Kind.DEVICE, text)))));
    }
  }
}
