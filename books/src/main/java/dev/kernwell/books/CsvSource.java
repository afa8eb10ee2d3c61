package dev.kernwell.books;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;

/** Rows of separated text. The separator is the one under which a header appears. */
final class CsvSource implements RowSource {
  private static final String SEPARATORS = ",;\t|";
  private static final List<String> SEPARATOR_NAMES = List.of("comma", "semicolon", "tab", "bar");
  private static final int TOP_CHARS = 1 << 17;

  private final String file;
  private final Charset encoding;
  private final char separator;
  private final int headerRow;
  private final Reader text;
  private final CellCollector collector = new CellCollector();
  private final Iterator<Boolean> records;

  private CsvSource(
      String file, Charset encoding, Reader text, char separator, boolean padded, int headerRow) {
    this.file = file;
    this.encoding = encoding;
    this.text = text;
    this.separator = separator;
    this.headerRow = headerRow;
    this.records =
        CsvReader.builder()
            .fieldSeparator(separator)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .allowUnclosedQuote(false)
            .trimWhitespacesAroundQuotes(padded)
            .maxBufferSize(2 * Rows.MAX_ROW_CHARS)
            .build(collector, text)
            .iterator();
  }

  static CsvSource open(
      String file, InputStream in, Charset encoding, ToIntFunction<List<String>> scorer)
      throws IOException {
    PushbackReader text =
        new PushbackReader(new InputStreamReader(in, encoding.newDecoder()), TOP_CHARS);
    String top;
    try {
      top = peek(text);
    } catch (CharacterCodingException e) {
      throw undecodable(file, encoding, e);
    }
    Candidate best = Candidate.NONE;
    char separator = ',';
    boolean single = false;
    for (int i = 0; i < SEPARATORS.length(); i++) {
      char candidate = SEPARATORS.charAt(i);
      if (candidate == ',' || top.indexOf(candidate) >= 0) {
        Rows rows = readTop(top, candidate);
        Candidate header = Candidate.bestOf(rows, scorer);
        if (header.beats(best)) {
          best = header;
          separator = candidate;
          single = rows.cellCount(header.row()) == 1;
        }
      }
    }
    // Under a lone header, a comma is part of a number.
    char chosen = single ? '\t' : separator;
    return new CsvSource(file, encoding, text, chosen, isPadded(top, chosen), best.row());
  }

  /** Returns the start of the text, and leaves it to be read again without a byte-order mark. */
  private static String peek(PushbackReader text) throws IOException {
    char[] top = new char[TOP_CHARS];
    int length = 0;
    while (length < top.length) {
      int read = text.read(top, length, top.length - length);
      if (read < 0) {
        break;
      }
      length += read;
    }
    int start = top[0] == 0xFEFF ? 1 : 0;
    text.unread(top, start, length - start);
    return new String(top, start, length - start);
  }

  private static Rows readTop(String top, char separator) throws IOException {
    Rows rows = new Rows();
    Reader text = new StringReader(top);
    try (var trial =
        new CsvSource("", Charset.defaultCharset(), text, separator, isPadded(top, separator), 0)) {
      boolean more = true;
      while (more && rows.size() < HEADER_SEARCH_ROWS) {
        more = trial.readRow(rows);
      }
    } catch (BookFormatException wrongSeparatorOrCutShort) {
      return rows;
    }
    return rows;
  }

  /** Spaces around quotes need the library's slower parser. */
  private static boolean isPadded(String top, char separator) {
    String end = "[" + separator + "\\r\\n]";
    return top.indexOf('"') >= 0
        && Pattern.compile("(?<=" + end + ") ++\"[^\"]*+\"" + end + "|\" ++" + end)
            .matcher(top)
            .find();
  }

  @Override
  public boolean readRow(Rows into) throws IOException {
    collector.rows = into;
    try {
      while (records.hasNext()) {
        if (records.next()) {
          return true;
        }
      }
      return false;
    } catch (UncheckedIOException e) {
      throw e.getCause() instanceof CharacterCodingException coding
          ? undecodable(file, encoding, coding)
          : new BookFormatException(file, String.valueOf(e.getCause()), e);
    } catch (CsvParseException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new BookFormatException(file, "line " + collector.line() + ": " + explain(), e);
    }
  }

  private String explain() {
    String quotes = "a quoted cell is never closed, text follows its closing quote, or ";
    return (collector.rows.isOverLimit() ? "" : quotes) + "the row is too large: " + Rows.limits();
  }

  private static BookFormatException undecodable(String file, Charset encoding, Exception cause) {
    return new BookFormatException(
        file,
        "the text is not "
            + encoding
            + "; name its encoding, as in --encoding windows-1252 or --encoding UTF-16",
        cause);
  }

  @Override
  public int headerRow() {
    return headerRow;
  }

  @Override
  public char separator() {
    return separator;
  }

  @Override
  public String describe() {
    return SEPARATOR_NAMES.get(SEPARATORS.indexOf(separator)) + "-separated " + encoding;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  /** Copies cells straight into a block; a record is whether the row was kept. */
  private static final class CellCollector extends AbstractBaseCsvCallbackHandler<Boolean> {
    private Rows rows = new Rows();

    long line() {
      return getStartingLineNumber();
    }

    @Override
    protected void handleField(int index, char[] chars, int offset, int length, boolean quoted) {
      rows.addCell(chars, offset, length);
      if (rows.isOverLimit()) {
        throw new CsvParseException(Rows.limits());
      }
    }

    @Override
    protected Boolean buildRecord() {
      return rows.endRow(getStartingLineNumber());
    }
  }
}
