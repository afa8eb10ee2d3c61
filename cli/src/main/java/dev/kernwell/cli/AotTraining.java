package dev.kernwell.cli;

import dev.kernwell.cli.common.ExitCode;
import dev.kernwell.cli.common.Streams;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The run from which the JDK's AOT cache learns. Samples show it the classes of each command and
 * format, and longer files the profiles of the busy methods.
 */
final class AotTraining {
  private AotTraining() {}

  /** Takes the folder of the examples, and a folder to write in. */
  static void main(String[] arguments) throws IOException {
    Path scratch = Path.of(arguments[1]);
    runSamples(Path.of(arguments[0]), scratch);
    TrainingMarket market = TrainingMarket.writeTo(scratch);
    String date = "--date=" + TrainingMarket.TODAY;
    Path result = scratch.resolve("result.csv");
    Path book = market.book();
    for (String next : List.of("priced.arrow", "priced.parquet", "priced.csv")) {
      run("price", book, date, "--device=java", "-o", scratch.resolve(next));
      book = scratch.resolve(next);
    }
    run("price", market.book(), date, "--device=java", "-o", result);
    run(
        "risk",
        market.positions(),
        date,
        "--device=java",
        "--history",
        market.history(),
        "-o",
        result);
  }

  private static void runSamples(Path examples, Path scratch) {
    Path book = examples.resolve("book.csv");
    run("price", book, "--greeks");
    for (String format : List.of("arrow", "parquet")) {
      Path first = scratch.resolve("first." + format);
      run("price", book, "-o", first);
      run("price", first, "-o", scratch.resolve("second." + format));
    }
    String date = "--date=2026-01-02";
    String market = "--market=" + scratch.resolve("market.csv");
    Path positions = examples.resolve("positions.csv");
    run(
        "surface",
        examples.resolve("chain.csv"),
        date,
        "--rate=4.2%",
        "-o",
        scratch.resolve("market.csv"));
    run("implied", positions, date, market);
    run("risk", positions, date, market, "--history", examples.resolve("closes.csv"));
  }

  private static void run(Object... command) {
    int code =
        Main.run(Streams.system(), Stream.of(command).map(Object::toString).toArray(String[]::new));
    if (code != ExitCode.DONE) {
      System.exit(code);
    }
  }
}
