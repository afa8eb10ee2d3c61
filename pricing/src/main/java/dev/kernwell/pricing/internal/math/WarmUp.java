package dev.kernwell.pricing.internal.math;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.Supplier;

/**
 * Tells when some vector code is ready. Until the JIT has compiled it, which takes about a second,
 * it is far slower than its scalar twin. The twins give the same bits, so jobs use the scalar one
 * while a thread exercises the other, and small jobs never pay for that. Thread-safe.
 */
public final class WarmUp {
  /** After this long, timings that still show no gain are put down to a busy machine. */
  private static final long PATIENCE_NANOS = 10_000_000_000L;

  /**
   * The JIT takes the busiest code first, so it may not reach the vector code for as long as every
   * core runs the twin. Once each core has lost this much, a job is taken to be long, and waits.
   */
  private static final double SECONDS_WORTH_A_WAIT =
      0.25 * Runtime.getRuntime().availableProcessors();

  /** A job that has been announced as long waits after this share of that. */
  private static final double SHARE_IF_ANNOUNCED = 0.3;

  private static final long LONGEST_WAIT_MILLIS = 2000;

  private static final int RUNS_A_TRIAL = 8;

  private final double worthSeconds;
  private final Supplier<Runnable> scalar;
  private final Supplier<Runnable> vector;
  private final DoubleAdder forgone = new DoubleAdder();
  private final AtomicBoolean started = new AtomicBoolean();
  private final CountDownLatch compiled = new CountDownLatch(1);
  private volatile boolean waitedInVain;
  private volatile double secondsWorthAWait = SECONDS_WORTH_A_WAIT;

  /**
   * Takes the same small piece of work for each twin.
   *
   * @param worthSeconds what the vector code must have been able to save before it is compiled
   */
  public WarmUp(double worthSeconds, Supplier<Runnable> scalar, Supplier<Runnable> vector) {
    this.worthSeconds = worthSeconds;
    this.scalar = scalar;
    this.vector = vector;
  }

  /** Returns whether to use the vector code for work on which, compiled, it saves this much. */
  public boolean isReadyFor(double seconds) {
    if (compiled.getCount() == 0) {
      return true;
    }
    forgone.add(seconds);
    double lost = forgone.sum();
    if (lost >= worthSeconds) {
      start();
    }
    return lost >= worthSeconds + secondsWorthAWait && !waitedInVain && await();
  }

  /** Starts exercising the vector code for a long job that is still being read. */
  public void announce() {
    secondsWorthAWait = SHARE_IF_ANNOUNCED * SECONDS_WORTH_A_WAIT;
    start();
  }

  private void start() {
    if (!started.getAndSet(true)) {
      Thread.ofPlatform().daemon().name("kernwell-warm-up").start(this::exercise);
    }
  }

  private boolean await() {
    try {
      waitedInVain = !compiled.await(LONGEST_WAIT_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      // The job looks for an interrupt itself.
      Thread.currentThread().interrupt();
    }
    return compiled.getCount() == 0;
  }

  private void exercise() {
    Runnable plain = scalar.get();
    Runnable fast = vector.get();
    long start = System.nanoTime();
    while (compiled.getCount() > 0) {
      if (quickest(fast) < quickest(plain) || System.nanoTime() - start > PATIENCE_NANOS) {
        compiled.countDown();
      }
    }
  }

  private static long quickest(Runnable work) {
    long quickest = Long.MAX_VALUE;
    for (int run = 0; run < RUNS_A_TRIAL; run++) {
      long start = System.nanoTime();
      work.run();
      quickest = Math.min(quickest, System.nanoTime() - start);
    }
    return quickest;
  }
}
