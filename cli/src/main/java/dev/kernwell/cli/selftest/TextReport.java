package dev.kernwell.cli.selftest;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.kernwell.cli.common.Messages;
import dev.kernwell.selftest.CheckResult;
import dev.kernwell.selftest.CheckResult.Status;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Results for people: each failure in full, the skips by reason, and a count for each group. */
final class TextReport {
  private static final String ROW = "%-8s %6s %6s %7s%n";

  private TextReport() {}

  static void print(DeviceReport report, PrintWriter out) {
    for (CheckResult failure : report.with(Status.FAIL)) {
      out.println("FAIL " + failure.name());
      failure
          .detail()
          .indent(2)
          .replace('\t', ' ')
          .lines()
          .map(Messages::printable)
          .forEach(out::println);
      out.println();
    }
    out.printf(Locale.ROOT, ROW, "GROUP", "PASSED", "FAILED", "SKIPPED");
    by(report.results(), DeviceReport::group)
        .forEach(
            (group, results) ->
                out.printf(
                    Locale.ROOT,
                    ROW,
                    group,
                    count(results, Status.PASS),
                    count(results, Status.FAIL),
                    count(results, Status.SKIP)));
    by(report.with(Status.SKIP), DeviceReport::reason)
        .forEach(
            (reason, skips) -> {
              String others = skips.size() > 1 ? " and " + (skips.size() - 1) + " more" : "";
              out.println("SKIP " + skips.getFirst().name() + others + ": " + reason);
            });
    report
        .with(Status.FAIL)
        .forEach(failure -> out.println(Messages.printable(failure.toString())));
  }

  static String summary(DeviceReport report) {
    return String.format(
        Locale.ROOT,
        "%d passed, %d failed, %d skipped in %.1f s",
        report.count(Status.PASS),
        report.count(Status.FAIL),
        report.count(Status.SKIP),
        DeviceReport.seconds(report.duration()));
  }

  private static long count(List<CheckResult> results, Status status) {
    return results.stream().filter(result -> result.status() == status).count();
  }

  private static Map<String, List<CheckResult>> by(
      List<CheckResult> results, Function<CheckResult, String> key) {
    return results.stream().collect(groupingBy(key, LinkedHashMap::new, toList()));
  }
}
