package dev.kernwell.books;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** Rows of one sheet of a workbook, as text: dates in ISO form, percentages with their sign. */
final class SheetSource implements RowSource {
  private static final ReadingOptions WITH_FORMATS = new ReadingOptions(true, true);
  private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].");
  private static final double LAST_SERIAL_DAY = 2_958_465;

  private enum Shown {
    NUMBER,
    PERCENT,
    DATE
  }

  private final String file;
  private final ReadableWorkbook workbook;
  private final Sheet sheet;
  private final int headerRow;
  private final Stream<Row> stream;
  private final Iterator<Row> rows;
  private final Map<Integer, Shown> formats = new HashMap<>();

  private SheetSource(String file, ReadableWorkbook workbook, Sheet sheet, int headerRow)
      throws IOException {
    this.file = file;
    this.workbook = workbook;
    this.sheet = sheet;
    this.headerRow = headerRow;
    this.stream = sheet.openStream();
    this.rows = stream.iterator();
  }

  /** Opens {@code path} if it is given; a stream has to be held in memory. */
  static RowSource open(
      String file,
      @Nullable Path path,
      InputStream in,
      @Nullable String sheetName,
      ToIntFunction<List<String>> scorer)
      throws IOException {
    ReadableWorkbook workbook = null;
    try {
      workbook =
          path == null
              ? new ReadableWorkbook(in, WITH_FORMATS)
              : new ReadableWorkbook(path.toFile(), WITH_FORMATS);
      return bestSheet(file, workbook, sheetName, scorer);
    } catch (IOException | RuntimeException e) {
      if (workbook != null) {
        workbook.close();
      }
      throw e instanceof BookFormatException refusal ? refusal : damaged(file, e);
    }
  }

  private static SheetSource bestSheet(
      String file,
      ReadableWorkbook workbook,
      @Nullable String name,
      ToIntFunction<List<String>> scorer)
      throws IOException {
    Sheet bestSheet = null;
    Candidate best = Candidate.NONE;
    for (Sheet sheet : workbook.getSheets().toList()) {
      boolean wanted =
          name == null
              ? sheet.getVisibility() == SheetVisibility.VISIBLE
              : sheet.getName().equalsIgnoreCase(name);
      if (wanted) {
        Candidate header =
            Candidate.bestOf(new SheetSource(file, workbook, sheet, 0).top(), scorer);
        if (bestSheet == null || header.beats(best)) {
          best = header;
          bestSheet = sheet;
        }
      }
    }
    if (bestSheet == null) {
      List<String> names = workbook.getSheets().map(Sheet::getName).toList();
      throw new BookFormatException(
          file, "no such sheet; --sheet takes one of " + Text.quoteAll(names));
    }
    return new SheetSource(file, workbook, bestSheet, best.row());
  }

  private Rows top() throws IOException {
    try (stream) {
      Rows top = new Rows();
      boolean more = true;
      while (more && top.size() < HEADER_SEARCH_ROWS) {
        more = readRow(top);
      }
      return top;
    }
  }

  private static BookFormatException damaged(String file, Exception cause) {
    return new BookFormatException(
        file,
        "not a readable .xlsx workbook (" + cause.getMessage() + "); save it as .xlsx or CSV",
        cause);
  }

  @Override
  public boolean readRow(Rows into) throws IOException {
    try {
      while (rows.hasNext()) {
        Row row = rows.next();
        int width = row.getCellCount();
        while (width > 0 && isEmpty(row.getCell(width - 1))) {
          width--;
        }
        for (int column = 0; column < width; column++) {
          add(row.getCell(column), into);
          if (into.isOverLimit()) {
            throw new BookFormatException(
                file, "line " + row.getRowNum() + ": the row is too large: " + Rows.limits());
          }
        }
        if (into.endRow(row.getRowNum())) {
          return true;
        }
      }
      return false;
    } catch (RuntimeException e) {
      throw damaged(file, e);
    }
  }

  private static boolean isEmpty(@Nullable Cell cell) {
    return cell == null || (cell.getValue() == null && cell.getFormula() == null);
  }

  private void add(@Nullable Cell cell, Rows into) {
    if (cell == null) {
      into.addCell("", false);
    } else if (cell.getValue() instanceof BigDecimal number) {
      addNumber(number, shown(cell), into);
    } else if (cell.getValue() == null && cell.getFormula() != null) {
      into.addCell("=" + cell.getFormula(), false); // Never calculated, so not an empty cell.
    } else {
      into.addCell(cell.getValue() == null ? "" : cell.getValue().toString(), false);
    }
  }

  private void addNumber(BigDecimal stored, Shown shown, Rows into) {
    double value = stored.doubleValue();
    if (shown == Shown.DATE && value >= 1 && value <= LAST_SERIAL_DAY) {
      LocalDate dayZero = workbook.isDate1904() ? LocalDate.of(1904, 1, 1) : Dates.SERIAL_DAY_ZERO;
      into.addCell(dayZero.plusDays((long) value).toString(), false);
      return;
    }
    // A workbook stores 0.285 as 0.28499999999999998.
    BigDecimal number = stored.scale() == 0 ? stored : BigDecimal.valueOf(value);
    String digits =
        number.movePointRight(shown == Shown.PERCENT ? 2 : 0).stripTrailingZeros().toPlainString();
    into.addCell(shown == Shown.PERCENT ? digits + "%" : digits, true);
  }

  private Shown shown(Cell cell) {
    Integer id = cell.getDataFormatId();
    return id == null
        ? Shown.NUMBER
        : formats.computeIfAbsent(id, _ -> shown(id, cell.getDataFormatString()));
  }

  private static Shown shown(int id, @Nullable String format) {
    String codes = format == null ? "" : LITERALS.matcher(format).replaceAll("");
    boolean builtInDate = (id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31);
    if (builtInDate || codes.matches("(?i).*[dy].*")) {
      return Shown.DATE;
    }
    return id == 9 || id == 10 || codes.contains("%") ? Shown.PERCENT : Shown.NUMBER;
  }

  @Override
  public int headerRow() {
    return headerRow;
  }

  @Override
  public char separator() {
    return Heading.WORKBOOK;
  }

  @Override
  public String describe() {
    long others = workbook.getSheets().count() - 1;
    return "workbook, sheet "
        + Text.quote(sheet.getName())
        + (others == 0 ? "" : " of " + (others + 1) + " (--sheet picks another)");
  }

  @Override
  public void close() throws IOException {
    try (workbook) {
      stream.close();
    }
  }
}
