package dev.kernwell.cli.book;

import static dev.kernwell.cli.common.Messages.count;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kernwell.books.BookReader;
import dev.kernwell.books.ChainMarkets;
import dev.kernwell.books.display.FitWords;
import dev.kernwell.books.report.Reports;
import dev.kernwell.cli.common.ExitCode;
import dev.kernwell.cli.common.OutputFile;
import dev.kernwell.cli.common.Progress;
import dev.kernwell.cli.common.Streams;
import dev.kernwell.cli.common.VectorApi;
import dev.kernwell.pricing.Notice;
import dev.kernwell.pricing.Pricer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code surface} command. */
@Command(
    name = "surface",
    description = {
      "Turn an option chain into a market file.",
      "Finds the forwards from put-call parity, fits smooth smiles that are free of arbitrage, and reprices the quotes. European quotes need no rate."
    },
    footer = {
      "",
      "Example: kernwell surface chain.csv --rate 4.2%% -o market.csv --report smiles.html"
    })
public final class SurfaceCommand extends BookCommand {
  /** A smaller chain is done before the Vector API has warmed up. */
  private static final int ROWS_WORTH_VECTORS = 2000;

  /** About what a fit takes, with its searches for implied volatilities. */
  private static final int PRICES_PER_QUOTE = 20;

  private static final int PRINTED_MISSES = 5;

  @Option(
      names = "--report",
      order = BookOptions.FIRST_IN_HELP,
      paramLabel = "FILE.html",
      description =
          "Also write one self-contained page with the misses, the smiles and the term structure.")
  private @Nullable Path reportFile;

  @Option(
      names = "--summary",
      order = BookOptions.FIRST_IN_HELP,
      paramLabel = "FILE.json",
      description = "Also write how each underlying's quotes reprice, and what was found, as JSON.")
  private @Nullable Path summaryFile;

  @Option(
      names = "--raw",
      order = BookOptions.FIRST_IN_HELP,
      description = "Keep the quotes' own volatilities, with any arbitrage, and fit no smiles.")
  private boolean raw;

  /** Makes the command for one run. */
  public SurfaceCommand(Streams streams) {
    super(streams);
  }

  @Override
  public Integer call() throws IOException {
    long start = System.nanoTime();
    Pricer.Builder settings = pricing.builderForSmallCalls().onNotice(err()::println);
    try (OutputFile output = book.openOutput(streams);
        OutputFile page = book.openOutput("--report", reportFile);
        OutputFile json = book.openOutput("--summary", summaryFile);
        BookReader reader = read(BookReader.builder().bidsAndAsks());
        Pricer pricer = open(settings, reader)) {
      ChainMarkets markets = fit(pricer, reader);
      RunSummary summary = new RunSummary(markets.tally(), start);
      long smiles =
          markets.byUnderlying().values().stream()
              .filter(fit -> fit.market().isPresent())
              .mapToLong(fit -> fit.expiries().size())
              .sum();
      List<Notice> findings = markets.notices();
      if (page != null) {
        List<Notice> notes = new ArrayList<>(reader.notices());
        notes.addAll(summary.remarks());
        page.write(Reports.ofMarkets(book.name(), pricer, markets, notes).getBytes(UTF_8));
        page.commit();
      }
      if (json != null) {
        List<Notice> said = new ArrayList<>(reader.notices());
        said.addAll(findings);
        SummaryJson.of(FitJson.of(markets)).write(json, summary, said);
      }
      if (smiles > 0) {
        markets.write(book.outputFormat(), output);
        output.commit();
      }
      say(findings);
      if (markets.quotes() > 0) {
        say(List.of(FitWords.check(markets)));
        say(markets.worstMisses(PRINTED_MISSES).stream().map(FitWords::describe).toList());
      }
      summary.print(
          err(),
          "Found %s from %s".formatted(count(smiles, "smile"), count(summary.options(), "quote")));
      return conclude(markets.unfitted(), smiles, summary);
    }
  }

  private static Pricer open(Pricer.Builder settings, BookReader reader) {
    if (reader.expectedRows() < 0 || reader.expectedRows() >= ROWS_WORTH_VECTORS) {
      VectorApi.load();
    }
    return settings.open();
  }

  private ChainMarkets fit(Pricer pricer, BookReader reader) throws IOException {
    pricer.expect(PRICES_PER_QUOTE * Math.max(reader.expectedRows(), 0), reader.sample());
    try (Progress progress = Progress.start(err(), "Fitting")) {
      return ChainMarkets.builder()
          .raw(raw)
          .threads(pricing.threads())
          .onProgress(progress::update)
          .fit(pricer, reader);
    }
  }

  private int conclude(List<String> lacking, long smiles, RunSummary summary) {
    if (reportFile != null) {
      err().println("Wrote " + reportFile + ".");
    }
    String names = String.join(", ", lacking);
    if (smiles == 0) {
      say(
          List.of(
              "WARNING: "
                  + (names.isEmpty() ? "the chain" : names)
                  + " cannot be fitted, so no market is written."));
    } else if (!lacking.isEmpty()) {
      say(List.of("WARNING: the market leaves out " + names + "."));
    }
    return smiles == 0 || !lacking.isEmpty() ? ExitCode.FAILED : summary.exitCode();
  }
}
