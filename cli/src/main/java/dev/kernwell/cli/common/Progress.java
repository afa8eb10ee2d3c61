package dev.kernwell.cli.common;

import java.io.PrintWriter;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * A progress bar on standard error. It appears only on a terminal and only once the work has taken
 * a moment, and closing it wipes it. Thread-safe.
 */
public final class Progress implements AutoCloseable {
  private static final Duration QUIET_START = Duration.ofMillis(300);
  private static final int WIDTH = 78;

  private final PrintWriter err;
  private final String task;
  private final boolean visible;
  private final long startNanos = System.nanoTime();
  private @Nullable ProgressBar bar;
  private boolean closed;

  Progress(PrintWriter err, String task, boolean visible) {
    this.err = err;
    this.task = task;
    this.visible = visible;
  }

  /** Starts timing {@code task}; {@code err} is the command's standard error. */
  public static Progress start(PrintWriter err, String task) {
    return new Progress(err, task, Streams.isTerminal(2) && !"dumb".equals(System.getenv("TERM")));
  }

  /** Returns a bar that never appears, for work whose own output is on the terminal. */
  public static Progress hidden(PrintWriter err) {
    return new Progress(err, "", false);
  }

  /** Shows {@code done} of {@code total}, which may be a changing estimate, or -1 if unknown. */
  public synchronized void update(long done, long total) {
    Duration elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
    if (closed || !visible || elapsed.compareTo(QUIET_START) < 0) {
      return;
    }
    long max = total < 0 ? -1 : Math.max(done, total);
    if (bar == null) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(task)
              .setInitialMax(max)
              .startsFrom(done, elapsed)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(200)
              .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
              .build();
    }
    bar.maxHint(max).stepTo(done);
  }

  private void draw(String line) {
    err.print("\r" + line);
    err.flush();
  }

  @Override
  public synchronized void close() {
    if (bar != null && !closed) {
      bar.close();
      draw(" ".repeat(WIDTH) + "\r");
    }
    closed = true;
  }
}
