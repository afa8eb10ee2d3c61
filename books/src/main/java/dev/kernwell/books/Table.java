package dev.kernwell.books;

import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A text file or a workbook, opened at the row under its header and read in blocks. */
final class Table implements Closeable {
  /** With the caller's row count, these keep a block near 10 MB however wide the table is. */
  private static final int BLOCK_CHARS = 4_000_000;

  private static final int BLOCK_CELLS = 1_000_000;

  /** What a row of a workbook takes after compression, roughly. */
  private static final int WORKBOOK_ROW_BYTES = 50;

  private static final byte[] ZIP = {'P', 'K', 3, 4};
  private static final byte[] OLD_OR_LOCKED_WORKBOOK = {
    (byte) 0xD0, (byte) 0xCF, 0x11, (byte) 0xE0
  };

  private final InputStream in;
  private final RowSource source;
  private final Heading heading;
  private final long headerLine;
  private final long fileBytes;
  private Rows previous = new Rows();
  private long rowsRead;
  private long charsRead;
  private boolean ended;

  private Table(String file, InputStream in, RowSource source, long fileBytes) throws IOException {
    this.in = in;
    this.source = source;
    this.fileBytes = fileBytes;
    Rows top = new Rows();
    int header = source.headerRow();
    while (top.size() <= header) {
      if (!source.readRow(top)) {
        throw new BookFormatException(file, "it is empty; a header row should name the columns");
      }
    }
    List<String> names = top.texts(header);
    while (Text.plain(names.getLast()).isEmpty()) {
      names.removeLast();
    }
    List<String> above = header == 0 ? List.of() : top.texts(header - 1);
    this.heading = new Heading(file, source.separator(), List.copyOf(names), above);
    this.headerLine = top.line(header);
  }

  /** Opens a file; its header is the row that {@code scorer} counts the most wanted names in. */
  static Table open(Path path, FileFormat format, ToIntFunction<List<String>> scorer)
      throws IOException {
    path.getFileSystem().provider().checkAccess(path, AccessMode.READ);
    if (Files.isDirectory(path)) {
      throw new BookFormatException(path.toString(), "it is a folder, not a file");
    }
    Path regular = Files.isRegularFile(path) ? path : null;
    return open(path.toString(), regular, new FileInputStream(path.toFile()), format, scorer);
  }

  /** Opens a stream, and closes it with the table. {@code path} is its file, if it has one. */
  static Table open(
      String file,
      @Nullable Path path,
      InputStream stream,
      FileFormat format,
      ToIntFunction<List<String>> scorer)
      throws IOException {
    RowSource source = null;
    try {
      PushbackInputStream in = new PushbackInputStream(stream, ZIP.length);
      byte[] magic = in.readNBytes(ZIP.length);
      in.unread(magic);
      if (Arrays.equals(magic, OLD_OR_LOCKED_WORKBOOK)) {
        throw new BookFormatException(
            file, "it is an old .xls workbook or has a password; save it as plain .xlsx or CSV");
      }
      source =
          Arrays.equals(magic, ZIP)
              ? SheetSource.open(file, path, in, format.sheet, scorer)
              : CsvSource.open(file, in, format.encoding, scorer);
      return new Table(file, in, source, path == null ? -1 : Files.size(path));
    } catch (IOException | RuntimeException e) {
      try (stream;
          RowSource _ = source) {
        throw e;
      }
    }
  }

  Heading heading() {
    return heading;
  }

  /** Says what kind of file this is and where its header was found. */
  String describe() {
    return source.describe() + (headerLine > 1 ? ", header on line " + headerLine : "");
  }

  /** Reads up to {@code maxRows} rows; the block is empty at the end of the table. */
  Rows read(int maxRows) throws IOException {
    Rows rows = previous.emptyOfSameSize();
    boolean more = true;
    while (more
        && rows.size() < maxRows
        && rows.charCount() < BLOCK_CHARS
        && rows.totalCells() < BLOCK_CELLS) {
      more = readRow(rows);
    }
    charsRead += rows.charCount() + rows.totalCells();
    previous = rows;
    return rows;
  }

  /** Appends one more row to a block, or returns false at the end of the table. */
  boolean readRow(Rows into) throws IOException {
    ended = ended || !source.readRow(into);
    rowsRead += ended ? 0 : 1;
    return !ended;
  }

  /** Tells whether rows added past a block's end have doubled its bounds. */
  static boolean isOverfull(Rows rows) {
    return rows.charCount() > 2 * BLOCK_CHARS || rows.totalCells() > 2 * BLOCK_CELLS;
  }

  boolean hasEnded() {
    return ended;
  }

  /** Estimates the number of rows from the file's size: exact at the end, -1 for a stream. */
  long expectedRows() {
    if (ended) {
      return rowsRead;
    }
    if (fileBytes < 0) {
      return -1;
    }
    double rowBytes =
        heading.omitsEmptyCells() ? WORKBOOK_ROW_BYTES : (double) charsRead / rowsRead;
    return Math.max(rowsRead, (long) (fileBytes / rowBytes));
  }

  @Override
  public void close() throws IOException {
    try (in) {
      source.close();
    }
  }
}
