package dev.kernwell.books;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.kernwell.pricing.OptionType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Lays out results beside a book's rows: the columns of the file, then for a chain {@code type},
 * then the results, then {@code error}. A new column whose name is taken, in any letter case, gets
 * the prefix {@code model_}. Immutable, so chunks may be formatted in parallel.
 *
 * <p>CSV is UTF-8 with commas and line feeds, and its results round-trip. Text that a spreadsheet
 * would run as a formula gets an apostrophe in front; numbers such as -5 do not.
 */
public final class ResultFormat {
  private static final int BYTES_PER_RESULT = 22;

  private final List<String> header;
  private final int width;
  private final int resultCount;
  private final boolean chain;

  private ResultFormat(Plan plan, List<String> resultNames) {
    List<String> names = new ArrayList<>(plan.heading().names());
    this.width = names.size();
    this.resultCount = resultNames.size();
    this.chain = plan.isChain();
    if (chain) {
      addUnique(names, "type");
    }
    for (String name : resultNames) {
      addUnique(names, name);
    }
    addUnique(names, "error");
    this.header = List.copyOf(names);
  }

  /** Returns the layout of a reader's rows with these columns of numbers added. */
  public static ResultFormat of(BookReader reader, List<String> resultNames) {
    return new ResultFormat(reader.plan(), resultNames);
  }

  private static void addUnique(List<String> names, String name) {
    for (String taken : names) {
      if (Text.plain(taken).equalsIgnoreCase(name)) {
        addUnique(names, "model_" + name);
        return;
      }
    }
    names.add(name);
  }

  /** Returns the name of every column. */
  public List<String> header() {
    return header;
  }

  /** Returns a row's cells. {@code results} has an array for each result name, indexed by row. */
  public List<String> cells(BookChunk chunk, int row, double[]... results) {
    String[] cells = new String[header.size()];
    fill(cells, chunk, row, results);
    return Arrays.asList(cells);
  }

  /** Returns the header as a line of CSV. */
  public byte[] csvHeader() {
    return write(256, csv -> csv.writeRecord(header.stream().map(ResultFormat::inert).toList()));
  }

  /** Returns a chunk as lines of CSV. {@code results} is as for {@link #cells}. */
  public byte[] csv(BookChunk chunk, double[]... results) {
    int lineBytes = (chunk.rows.charCount() + chunk.rows.totalCells()) / chunk.rows.size();
    return write(
        chunk.size() * (lineBytes + resultCount * BYTES_PER_RESULT + 8),
        csv -> {
          String[] cells = new String[header.size()];
          for (int row = 0; row < chunk.size(); row++) {
            writeRow(csv, cells, chunk, row, results);
          }
        });
  }

  private void writeRow(
      CsvWriter csv, String[] cells, BookChunk chunk, int row, double[][] results) {
    fill(cells, chunk, row, results);
    for (int column = 0; column < width; column++) {
      cells[column] = inert(cells[column]);
    }
    cells[cells.length - 1] = inert(cells[cells.length - 1]);
    csv.writeRecord(cells);
  }

  private void fill(String[] cells, BookChunk chunk, int row, double[][] results) {
    if (results.length != resultCount) {
      throw new IllegalArgumentException(
          "Expected " + resultCount + " arrays of results, but got " + results.length);
    }
    int source = chunk.sourceRow(row);
    int column = 0;
    for (; column < width; column++) {
      cells[column] = chunk.rows.text(source, column);
    }
    if (chain) {
      cells[column++] = chunk.columns(row).side() == OptionType.CALL ? "call" : "put";
    }
    boolean option = chunk.kind(row) == BookChunk.Kind.OPTION;
    for (double[] result : results) {
      cells[column++] = option ? Double.toString(result[row] + 0.0) : ""; // Adding 0 clears -0.
    }
    String faulty = chunk.faultyColumn(row);
    String reason = chunk.reason(row);
    boolean named = reason.regionMatches(true, 0, faulty, 0, faulty.length());
    cells[column] = named ? reason : faulty + ": " + reason;
  }

  private static byte[] write(int expectedBytes, Consumer<CsvWriter> records) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(expectedBytes);
    try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(bytes)) {
      records.accept(csv);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Returns a cell that no spreadsheet runs. A sign with only dashes after it is no formula. */
  private static String inert(String cell) {
    int at = 0;
    while (at < cell.length() && Text.isSpace(cell.charAt(at))) {
      at++;
    }
    boolean formula =
        switch (at < cell.length() ? cell.charAt(at) : ' ') {
          case '=', '@', '＝', '＠' -> true;
          case '+', '-', '＋', '－' ->
              !NumberSyntax.isNumber(cell) && !cell.replace('-', ' ').isBlank();
          default -> false;
        };
    return formula ? "'" + cell : cell;
  }
}
