package dev.kernwell.benchmarks.lattice;

import dev.kernwell.pricing.Book;
import dev.kernwell.pricing.Dividend;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A file of the tests' independently priced options, read from the checkout's root. */
final class ReferenceBook {
  private static final Path FOLDER = Path.of("pricing", "src", "test", "resources", "reference");

  private final List<String> header;
  private final List<String[]> rows;

  ReferenceBook(String name) {
    try {
      List<String> lines = Files.readAllLines(FOLDER.resolve(name + ".csv"));
      header = List.of(lines.getFirst().split(",", -1));
      rows = lines.stream().skip(1).map(line -> line.split(",", -1)).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Book book() {
    return Book.builder(rows.size())
        .calls(flags("type", "call"))
        .american(flags("exercise", "american"))
        .spots(numbers("spot"))
        .strikes(numbers("strike"))
        .years(numbers("expiry"))
        .rates(numbers("rate"))
        .yields(numbers("yield"))
        .volatilities(numbers("volatility"))
        .dividends(cells("dividends").map(ReferenceBook::dividends).toList())
        .build();
  }

  /** Empty cells are NaN. */
  double[] numbers(String column) {
    return cells(column)
        .mapToDouble(cell -> cell.isEmpty() ? Double.NaN : Double.parseDouble(cell))
        .toArray();
  }

  private boolean[] flags(String column, String word) {
    List<String> cells = cells(column).toList();
    boolean[] flags = new boolean[cells.size()];
    for (int row = 0; row < flags.length; row++) {
      flags[row] = cells.get(row).equals(word);
    }
    return flags;
  }

  private Stream<String> cells(String column) {
    return rows.stream().map(row -> row[header.indexOf(column)]);
  }

  private static List<Dividend> dividends(String cell) {
    return Arrays.stream(cell.split("\\|", -1))
        .map(dividend -> dividend.split(":", -1))
        .filter(parts -> parts.length == 2)
        .map(parts -> new Dividend(Double.parseDouble(parts[0]), Double.parseDouble(parts[1])))
        .toList();
  }
}
