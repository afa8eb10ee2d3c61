package dev.kernwell.benchmarks.soak;

import dev.kernwell.Interop;
import dev.kernwell.NativeHandle;
import dev.kernwell.Session;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.lwjgl.opencl.CL10;
import org.lwjgl.system.Configuration;

/** Something that the process holds, read after each round of work. */
final class Gauge {
  interface Reading {
    long take() throws IOException;
  }

  final String name;
  private final long allowance;
  private final Reading reading;
  private final List<Long> readings = new ArrayList<>();

  /** The allowance is for pools, caches and compilers that settle late. */
  Gauge(String name, long allowance, Reading reading) {
    this.name = name;
    this.allowance = allowance;
    this.reading = reading;
  }

  static List<Gauge> ofProcess() {
    return List.of(
        new Gauge(
            "heap KiB",
            4096,
            () -> ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 10),
        new Gauge("resident MiB", 64, Gauge::residentMebibytes),
        new Gauge("threads", 2, () -> status("Threads")),
        new Gauge("files", 2, Gauge::openFiles));
  }

  /** On PoCL every buffer, image, sampler, program, queue and event holds one to its context. */
  static Gauge ofContextReferences(Session session) {
    Configuration.OPENCL_LIBRARY_NAME.set("libOpenCL.so.1");
    return new Gauge(
        "driver objects",
        32,
        () -> {
          int[] count = new int[1];
          try (NativeHandle context = Interop.lend(session)) {
            CL10.clGetContextInfo(context.address(), CL10.CL_CONTEXT_REFERENCE_COUNT, count, null);
          }
          return count[0];
        });
  }

  /** Waits until a pause frees no thread or file, since a cleaner closes dropped sessions. */
  static void awaitCleaners(Duration pause) throws IOException, InterruptedException {
    long held;
    do {
      held = status("Threads") + openFiles();
      System.gc();
      Thread.sleep(pause);
    } while (status("Threads") + openFiles() < held);
    System.gc();
  }

  long read() throws IOException {
    readings.add(reading.take());
    return readings.getLast();
  }

  /** The least of the last quarter, over the most of the second. The first is for warming up. */
  long growth() {
    int count = readings.size();
    return Collections.min(readings.subList(count * 3 / 4, count))
        - Collections.max(readings.subList(count / 4, count / 2));
  }

  boolean grows() {
    return growth() > allowance;
  }

  @Override
  public String toString() {
    return name + " grew by " + growth() + ", where " + allowance + " are allowed";
  }

  /** The C library keeps freed pages, the more the busier its threads were, so they go first. */
  private static long residentMebibytes() throws IOException {
    try {
      ManagementFactory.getPlatformMBeanServer()
          .invoke(
              new ObjectName("com.sun.management:type=DiagnosticCommand"),
              "systemTrimNativeHeap",
              new Object[0],
              new String[0]);
    } catch (JMException e) {
      throw new IOException("this JVM cannot trim the native heap", e);
    }
    return status("VmRSS") >> 10;
  }

  private static long status(String field) throws IOException {
    String status = Files.readString(Path.of("/proc/self/status"));
    return Long.parseLong(status.replaceAll("(?s).*\\n" + field + ":\\s*(\\d+).*", "$1"));
  }

  private static long openFiles() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("/proc/self/fd"))) {
      return files.count();
    }
  }
}
