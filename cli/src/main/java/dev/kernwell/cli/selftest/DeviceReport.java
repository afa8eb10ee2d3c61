package dev.kernwell.cli.selftest;

import dev.kernwell.selftest.CheckResult;
import dev.kernwell.selftest.CheckResult.Status;
import java.time.Duration;
import java.util.List;

/** The results of one device. */
record DeviceReport(String device, String driver, List<CheckResult> results, Duration duration) {
  List<CheckResult> with(Status status) {
    return results.stream().filter(result -> result.status() == status).toList();
  }

  int count(Status status) {
    return with(status).size();
  }

  static double seconds(Duration duration) {
    return duration.toMillis() / 1000.0;
  }

  /** The first part of a check's name. */
  static String group(CheckResult result) {
    return result.name().substring(0, result.name().indexOf('/'));
  }

  static String reason(CheckResult result) {
    return result.detail().lines().findFirst().orElse("");
  }
}
