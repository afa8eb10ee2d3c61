package dev.kernwell.books;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.kernwell.pricing.OptionType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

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

  /** Returns the name of every column, unmodifiable. */
  public List<String> header() {
    return header;
  }

  /**
   * Returns a row's cells as text, with no quotes or apostrophes added.
   *
   * @param results an array for each result name, indexed by the chunk's rows
   * @throws IllegalArgumentException if an array is missing or too short
   */
  public List<String> cells(BookChunk chunk, int row, double[]... results) {
    checkResults(chunk, results);
    return List.of(rawCells(chunk, row, results));
  }

  /** Returns the header as a line of CSV. */
  public byte[] csvHeader() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (CsvWriter csv = writer(bytes)) {
      csv.writeRecord(header.stream().map(ResultFormat::inert).toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /**
   * Returns a chunk as lines of CSV.
   *
   * @param results as for {@link #cells}
   */
  public byte[] csv(BookChunk chunk, double[]... results) {
    checkResults(chunk, results);
    int lineBytes = (chunk.rows.charCount() + chunk.rows.totalCells()) / chunk.rows.size();
    var bytes =
        new ByteArrayOutputStream(chunk.size() * (lineBytes + resultCount * BYTES_PER_RESULT + 8));
    PlainLine line = new PlainLine();
    try (CsvWriter csv = writer(bytes)) {
      boolean buffered = false;
      for (int row = 0; row < chunk.size(); row++) {
        boolean plain = buildPlain(line, chunk, row, results);
        if (plain) {
          if (buffered) {
            csv.flush();
          }
          line.writeTo(bytes);
        } else {
          csv.writeRecord(inertCells(chunk, row, results));
        }
        buffered = !plain;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private void checkResults(BookChunk chunk, double[][] results) {
    if (results.length != resultCount) {
      throw new IllegalArgumentException(
          "Expected " + resultCount + " arrays of results, but got " + results.length);
    }
    for (double[] result : results) {
      if (result.length < chunk.size()) {
        throw new IllegalArgumentException(
            "There are " + result.length + " results for " + chunk.size() + " rows");
      }
    }
  }

  private boolean buildPlain(PlainLine line, BookChunk chunk, int row, double[][] results) {
    if (chunk.kind(row) != BookChunk.Kind.OPTION
        || !line.start(chunk.rows, chunk.sourceRow(row), width)) {
      return false;
    }
    if (chain) {
      line.add(side(chunk, row));
    }
    for (double[] result : results) {
      line.add(inFull(result[row]));
    }
    return true;
  }

  private String[] inertCells(BookChunk chunk, int row, double[][] results) {
    String[] cells = rawCells(chunk, row, results);
    for (int column = 0; column < width; column++) {
      cells[column] = inert(cells[column]);
    }
    cells[cells.length - 1] = inert(cells[cells.length - 1]);
    return cells;
  }

  private String[] rawCells(BookChunk chunk, int row, double[][] results) {
    String[] cells = new String[header.size()];
    int source = chunk.sourceRow(row);
    int column = 0;
    for (; column < width; column++) {
      cells[column] = chunk.rows.text(source, column);
    }
    if (chain) {
      cells[column++] = side(chunk, row);
    }
    boolean option = chunk.kind(row) == BookChunk.Kind.OPTION;
    for (double[] result : results) {
      cells[column++] = option ? inFull(result[row]) : "";
    }
    String faulty = chunk.faultyHeader(row);
    String reason = chunk.reason(row);
    boolean named = reason.regionMatches(true, 0, faulty, 0, faulty.length());
    cells[column] = named ? reason : faulty + ": " + reason;
    return cells;
  }

  private static String side(BookChunk chunk, int row) {
    return chunk.columns(row).side() == OptionType.CALL ? "call" : "put";
  }

  private static String inFull(double result) {
    return Double.toString(result + 0.0); // Adding 0 clears -0.
  }

  private static CsvWriter writer(ByteArrayOutputStream bytes) {
    return CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(bytes);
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
