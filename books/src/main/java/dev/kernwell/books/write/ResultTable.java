package dev.kernwell.books.write;

import dev.kernwell.books.source.ColumnarFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table of text and finite numbers that is no book's rows. NaN leaves a cell empty. */
public record ResultTable(List<NewColumn> columns) {
  private static final int BATCH_ROWS = 2048;
  private static final int BATCHES_AT_ONCE = 64;

  /** Writes the table, as CSV if there is no other format, and flushes the stream. */
  public void write(@Nullable ColumnarFormat format, OutputStream out) throws IOException {
    if (format == null) {
      writeCsv(out);
    } else {
      ColumnarWriters.BatchWriter writer =
          ColumnarWriters.of(format).open(format, out, null, columns);
      writer.encode(null, IntStream.range(0, size()).toArray(), columns).write();
      writer.finish();
    }
    out.flush();
  }

  private void writeCsv(OutputStream out) throws IOException {
    CsvLines.of(Stream.of(columns.stream().map(NewColumn::name).toList())).writeTo(out);
    int batches = Math.ceilDiv(size(), BATCH_ROWS);
    for (int first = 0; first < batches; first += BATCHES_AT_ONCE) {
      IntStream some = IntStream.range(first, Math.min(first + BATCHES_AT_ONCE, batches));
      for (CsvLines lines : some.parallel().mapToObj(this::lines).toList()) {
        lines.writeTo(out);
      }
    }
  }

  private CsvLines lines(int batch) {
    List<List<String>> rows = new ArrayList<>();
    for (int row = batch * BATCH_ROWS; row < size() && rows.size() < BATCH_ROWS; row++) {
      rows.add(cells(row, rows.isEmpty() ? List.of() : rows.getLast()));
    }
    return CsvLines.of(rows.stream());
  }

  /** Formatting a number is slow, and most cells of a market repeat the one above. */
  private List<String> cells(int row, List<String> above) {
    List<String> cells = new ArrayList<>(columns.size());
    for (NewColumn column : columns) {
      Object cell = column.cell(row);
      boolean repeats = !above.isEmpty() && Objects.equals(cell, column.cell(row - 1));
      cells.add(repeats ? above.get(cells.size()) : text(cell));
    }
    return cells;
  }

  /** Gives every digit that a double needs, and 25000000 for Java's 2.5E7. */
  private static String text(@Nullable Object cell) {
    if (cell instanceof Double number) {
      return number.isNaN() ? "" : BigDecimal.valueOf(number).toPlainString();
    }
    return Objects.toString(cell, "");
  }

  private int size() {
    return columns.getFirst().size();
  }
}
