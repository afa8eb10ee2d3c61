package dev.kernwell.cli.book;

import static dev.kernwell.cli.common.Messages.count;

import dev.kernwell.books.BookChunk;
import dev.kernwell.cli.common.ExitCode;
import dev.kernwell.cli.common.Messages;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

/** Counts what became of a book's rows, and keeps the first faults. Chunks are added in order. */
final class Tally {
  private static final int KEPT_FAULTS = 100;
  private static final int WARNINGS = 3;
  private static final int PRINTED = 10;

  /** A rejected row; {@code column} is "" if no one cell is at fault. */
  record Fault(long line, String column, String reason) {}

  private final long startNanos = System.nanoTime();
  private final AtomicLong rows = new AtomicLong();
  private final List<Fault> faults = new ArrayList<>();
  private final List<String> firstSkipped = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private long options;
  private long stocks;
  private long others;
  private long rejected;
  private long skipped;

  void add(BookChunk chunk) {
    for (int row = 0; row < chunk.size(); row++) {
      switch (chunk.kind(row)) {
        case OPTION -> options++;
        case STOCK -> stocks++;
        case OTHER -> others++;
        case REJECTED -> {
          if (rejected++ < KEPT_FAULTS) {
            faults.add(new Fault(chunk.line(row), chunk.faultyHeader(row), chunk.reason(row)));
          }
        }
      }
    }
    for (String line : chunk.skippedLines()) {
      if (skipped++ < PRINTED) {
        firstSkipped.add(line);
      }
    }
    if (warnings.size() < WARNINGS) {
      warnings.addAll(chunk.warnings());
    }
    rows.addAndGet(chunk.size());
  }

  /** Returns the rows so far; the only method that another thread may call meanwhile. */
  long rows() {
    return rows.get();
  }

  long options() {
    return options;
  }

  long stocks() {
    return stocks;
  }

  long rejected() {
    return rejected;
  }

  List<Fault> faults() {
    return faults;
  }

  int exitCode() {
    return rejected == 0 ? ExitCode.DONE : ExitCode.FAILED;
  }

  /** Says which cells are doubtful, which lines were skipped, and how many rows are not options. */
  List<String> remarks() {
    List<String> remarks = new ArrayList<>(warnings);
    if (skipped > 0) {
      remarks.add(
          "Skipped as totals, notes or footers: "
              + String.join(", ", firstSkipped)
              + (skipped > PRINTED ? " and " + (skipped - PRINTED) + " more." : "."));
    }
    List<String> kinds = new ArrayList<>();
    if (stocks > 0) {
      kinds.add(count(stocks, "stock position"));
    }
    if (others > 0) {
      kinds.add(count(others, "other row") + " (such as cash, which no total includes)");
    }
    if (!kinds.isEmpty()) {
      remarks.add("Not options: " + String.join(" and ", kinds) + ".");
    }
    return remarks;
  }

  /** Warns that totals are incomplete; call it only if rows were rejected. */
  String incompleteWarning() {
    return "WARNING: these totals leave out " + count(rejected, "rejected row") + ".";
  }

  /** Prints the remarks, the first faults and a last line that starts with {@code outcome}. */
  void print(PrintWriter err, String outcome) {
    remarks().forEach(err::println);
    for (Fault fault : faults.subList(0, Math.min(PRINTED, faults.size()))) {
      String column = fault.column.isEmpty() ? "" : ", column " + fault.column;
      err.println(Messages.printable("line " + fault.line + column + ": " + fault.reason));
    }
    if (rejected > 0) {
      String shown = rejected > PRINTED ? "; the first " + PRINTED + " are above." : ".";
      err.println(count(rejected, "row") + " rejected" + shown);
    }
    err.printf(Locale.ROOT, "%s in %.2f s.%n", outcome, (System.nanoTime() - startNanos) / 1e9);
  }
}
