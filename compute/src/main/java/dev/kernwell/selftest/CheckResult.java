package dev.kernwell.selftest;

import java.time.Duration;

/** How one check of a {@link SelfTest} ended. Results are immutable. */
public final class CheckResult {
  /** The ways that a check can end. */
  public enum Status {
    /** Every value was right. */
    PASS,
    /** A value was wrong, or the driver refused a valid call, crashed or hung. */
    FAIL,
    /** The device lacks an optional feature that the check needs. */
    SKIP
  }

  private final String name;
  private final Status status;
  private final String detail;
  private final Duration duration;

  CheckResult(String name, Status status, String detail, Duration duration) {
    this.name = name;
    this.status = status;
    this.detail = detail;
    this.duration = duration;
  }

  /** The check's name, such as {@code unroll/for/constant/10}. */
  public String name() {
    return name;
  }

  /** How the check ended. */
  public Status status() {
    return status;
  }

  /**
   * Text for people, which is empty for a pass. Its first line is the reason for a skip or a
   * failure. A failure goes on with the kernel, the build log and what the driver printed.
   */
  public String detail() {
    return detail;
  }

  /** The time that the check took, with its builds. */
  public Duration duration() {
    return duration;
  }

  /** The status, the name and the reason, on one line. */
  @Override
  public String toString() {
    return status + " " + name + detail.lines().findFirst().map(line -> ": " + line).orElse("");
  }
}
