package dev.kernwell.benchmarks.soak;

import dev.kernwell.Device;
import java.time.Duration;

/**
 * Says when a task may build. PoCL's compiler keeps about 2 KB for each build, whoever calls it,
 * and a hundred a second would hide any leak of ours.
 */
final class BuildPace {
  private final long nanosBetween;
  private long next = System.nanoTime();

  BuildPace(Device device) {
    boolean pocl = device.platform().name().equals("Portable Computing Language");
    nanosBetween = pocl ? Duration.ofMillis(400).toNanos() : 0;
  }

  synchronized boolean allowsOne() {
    long now = System.nanoTime();
    boolean due = now - next >= 0;
    if (due) {
      next = now + nanosBetween;
    }
    return due;
  }
}
