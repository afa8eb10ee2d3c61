package dev.kernwell.selftest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kernwell.Device;
import dev.kernwell.internal.process.JavaCommand;
import dev.kernwell.selftest.WorkerMessage.Kind;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** The process of one {@link CheckWorker}. */
final class ChildJvm implements AutoCloseable {
  private static final int EXIT_WAIT_SECONDS = 5;

  private final Process process;
  private final PrintWriter requests;

  /** Bounded, so that a driver that prints without end cannot fill this JVM's heap. */
  private final BlockingQueue<WorkerMessage> messages = new LinkedBlockingQueue<>(1024);

  private final Thread reader;

  ChildJvm(Device device, Class<?> worker) {
    try {
      ProcessBuilder builder = new ProcessBuilder(JavaCommand.of(worker, device.selector()));
      prepare(builder.environment());
      process = builder.redirectErrorStream(true).start();
    } catch (IOException e) {
      throw new UncheckedIOException("the self-test cannot start its JVM: " + e.getMessage(), e);
    }
    requests = new PrintWriter(process.getOutputStream(), true, UTF_8);
    reader = Thread.ofPlatform().daemon().name("kernwell-selftest").start(this::read);
  }

  private static void prepare(Map<String, String> environment) {
    // A cached program would not test the compiler.
    environment.put("KERNWELL_CACHE_MAX_MB", "0");
    // Most applications run without libjsig, which would hide what a driver does to them.
    environment.computeIfPresent(
        "LD_PRELOAD", (_, libraries) -> libraries.replaceAll("[^: ]*libjsig\\.so", ""));
  }

  private void read() {
    try {
      forwardOutput();
      boolean exited = process.waitFor(EXIT_WAIT_SECONDS, TimeUnit.SECONDS);
      messages.put(
          new WorkerMessage(Kind.ENDED, exited ? "exit code " + process.exitValue() : "alive"));
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private void forwardOutput() throws InterruptedException {
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        for (WorkerMessage message : WorkerMessage.parse(line)) {
          messages.put(message);
        }
      }
    } catch (IOException e) {
      messages.put(new WorkerMessage(Kind.OUTPUT, e.toString()));
    }
  }

  /** Asks for a check. If the process has died, {@link #next} says so. */
  void request(String name) {
    requests.println(name);
  }

  /** The next message, or a time-out once {@link System#nanoTime} has passed the deadline. */
  WorkerMessage next(long deadline) throws InterruptedException {
    long left = deadline - System.nanoTime();
    WorkerMessage message = left > 0 ? messages.poll(left, TimeUnit.NANOSECONDS) : null;
    return message == null ? new WorkerMessage(Kind.TIMED_OUT, "") : message;
  }

  /** Kills the process, and waits a little so that the device is free for the next one. */
  @Override
  public void close() {
    reader.interrupt();
    process
        .destroyForcibly()
        .onExit()
        .completeOnTimeout(process, EXIT_WAIT_SECONDS, TimeUnit.SECONDS)
        .join();
  }
}
