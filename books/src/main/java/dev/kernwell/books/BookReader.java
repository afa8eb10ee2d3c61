package dev.kernwell.books;

import dev.kernwell.books.Planner.Quotes;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Streams a book from a CSV file or an .xlsx workbook, in chunks of bounded size. How the file is
 * written is judged from its first 65,536 lines: what reads two ways is refused, and {@link
 * #description} says what was decided. A bad row is marked in its chunk and stops nothing. Not
 * thread-safe.
 *
 * {@snippet :
 * try (BookReader reader = BookReader.builder().value("rate", "4.2%").open(file)) {
 *   for (var next = reader.next(); next.isPresent(); next = reader.next()) {
 *     Valuation valuation = pricer.value(next.get().book());
 *   }
 * }
 * }
 */
public final class BookReader implements Closeable {
  /** The most shares that a row may stand for. */
  static final double MAX_UNITS = 1e15;

  private static final int BLOCK_ROWS = 65_536;
  private static final int MAX_FOOTER_ROWS = 1000;

  private final Table table;
  private final Plan plan;
  private final int chunkRows;
  private Rows block;
  private int nextRow;
  private int footer;
  private boolean started;
  private boolean closed;

  private BookReader(Table table, Builder builder, Settings settings) throws IOException {
    this.table = table;
    this.chunkRows = builder.chunkRows;
    this.block = table.read(BLOCK_ROWS);
    this.plan =
        new Planner(table.heading(), block, settings)
            .plan(builder.values, builder.market, builder.quotes);
    this.footer = findFooter(block);
  }

  /** Starts on a reader of options with their volatilities and quantities. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Reads the next chunk, or returns nothing at the end.
   *
   * @throws BookFormatException if the rest of the file cannot be split into rows
   */
  public Optional<BookChunk> next() throws IOException {
    return nextUnparsed().map(Supplier::get);
  }

  /**
   * Does the quick part of {@link #next}, which has to go in order, and returns the rest of the
   * work for any thread to do; nothing at the end. Each call of the supplier parses anew.
   *
   * @throws BookFormatException if the rest of the file cannot be split into rows
   */
  public Optional<Supplier<BookChunk>> nextUnparsed() throws IOException {
    if (closed) {
      throw new IllegalStateException("The reader is closed");
    }
    if (nextRow == block.size()) {
      block = table.read(BLOCK_ROWS);
      footer = findFooter(block);
      nextRow = 0;
    }
    if (block.size() == 0) {
      return Optional.empty();
    }
    Slice slice =
        new Slice(
            block,
            nextRow,
            nextRow + Math.min(chunkRows, block.size() - nextRow),
            footer,
            !started);
    nextRow = slice.to();
    started = true;
    return Optional.of(() -> new ChunkParser(plan, slice).parse());
  }

  /** Prose is a footer only if no data follows, so a block that ends in prose is read further. */
  private int findFooter(Rows rows) throws IOException {
    RowKinds kinds = new RowKinds(plan, rows, new CellReader(rows, plan.conventions()));
    int limit = rows.size() + MAX_FOOTER_ROWS;
    boolean more = rows.size() > 0;
    while (more
        && rows.size() < limit
        && !Table.isOverfull(rows)
        && kinds.isProse(rows.size() - 1)) {
      more = table.readRow(rows);
    }
    int start = rows.size();
    while (table.hasEnded() && start > 0 && kinds.isProse(start - 1)) {
      start--;
    }
    return start;
  }

  /** Says, a sentence to an element, how the file is read and where each input comes from. */
  public List<String> description() {
    return new Description(plan).sentences(table.describe());
  }

  /** Tells whether the rows have quantities, from a column or from {@link Builder#value}. */
  public boolean hasQuantities() {
    return plan.supplies(Field.QUANTITY);
  }

  /** Estimates the book's rows from the file's size, or returns -1 for a long stream. */
  public long expectedRows() {
    long lines = table.expectedRows();
    return lines < 0 ? -1 : lines * plan.options().size();
  }

  Plan plan() {
    return plan;
  }

  /** Closes the file or the stream. Chunks already returned stay valid. */
  @Override
  public void close() throws IOException {
    closed = true;
    table.close();
  }

  /**
   * The settings of a reader. A column is one of type, exercise, spot, strike, expiry, days, rate,
   * yield, volatility, dividends, quantity, multiplier, side, symbol, underlying, market_price, bid
   * and ask; another name throws {@link IllegalArgumentException}. Not thread-safe.
   */
  public static final class Builder {
    private final Map<Field, String> headers = new EnumMap<>(Field.class);
    private final Map<Field, String> values = new EnumMap<>(Field.class);
    private final Set<Field> percent = EnumSet.noneOf(Field.class);
    private FileFormat format = FileFormat.standard();
    private @Nullable LocalDate date;
    private @Nullable DateOrder dateOrder;
    private @Nullable Path market;
    private Quotes quotes = Quotes.NONE;
    private int chunkRows = BLOCK_ROWS;

    private Builder() {}

    /** Sets the encoding, the decimal mark or the sheet. */
    public Builder format(FileFormat format) {
      this.format = Objects.requireNonNull(format);
      return this;
    }

    /** Sets the day that dates are counted from, Actual/365 ({@code --date}); today by default. */
    public Builder date(LocalDate date) {
      this.date = Objects.requireNonNull(date);
      return this;
    }

    /** Settles dates such as 03/04/2026 ({@code --date-order}). */
    public Builder dateOrder(DateOrder order) {
      this.dateOrder = Objects.requireNonNull(order);
      return this;
    }

    /** Reads a column from under this header, or from a position like "#3" ({@code --column}). */
    public Builder column(String column, String header) {
      headers.put(Field.named(column), Text.plain(header));
      return this;
    }

    /** Says that the rate, the yield or the volatility is in percent ({@code --percent}). */
    public Builder percent(String column) {
      Field field = Field.named(column);
      if (!field.isRate()) {
        throw new IllegalArgumentException(
            "only rate, yield and volatility can be in percent, not " + field.label);
      }
      percent.add(field);
      return this;
    }

    /** Gives a value, written like a cell, to the rows that lack it ({@code --spot} and others). */
    public Builder value(String column, String text) {
      values.put(Field.named(column), Objects.requireNonNull(text));
      return this;
    }

    /** Takes what rows lack from a file with a row for each underlying ({@code --market}). */
    public Builder market(Path file) {
      this.market = Objects.requireNonNull(file);
      return this;
    }

    /**
     * Reads market prices in place of volatilities and quantities: a price or last column, and the
     * middle of bid and ask where that is missing or 0.
     */
    public Builder marketPrices() {
      this.quotes = Quotes.PRICE_OR_MIDDLE;
      return this;
    }

    /** Is like {@link #marketPrices}, but always takes the middle ({@code --mid}). */
    public Builder middlePrices() {
      this.quotes = Quotes.MIDDLE;
      return this;
    }

    /**
     * Asks for chunks of at most this many lines; they have at most about 65,536 anyway.
     *
     * @throws IllegalArgumentException if {@code rows} is below 1
     */
    public Builder chunkRows(int rows) {
      if (rows < 1) {
        throw new IllegalArgumentException("A chunk needs at least 1 row, not " + rows);
      }
      this.chunkRows = rows;
      return this;
    }

    /**
     * Opens a file and reads its first lines.
     *
     * @throws BookFormatException if a column is missing or the file could be meant in two ways
     */
    public BookReader open(Path file) throws IOException {
      return open(Table.open(file, format, Layout.scorer(headers)));
    }

    /**
     * Is like {@link #open(Path)} for a stream, which the reader then owns. A workbook that comes
     * as a stream is held in memory.
     *
     * @param label what messages call the stream
     */
    public BookReader open(InputStream in, String label) throws IOException {
      return open(Table.open(label, null, in, format, Layout.scorer(headers)));
    }

    private BookReader open(Table table) throws IOException {
      LocalDate day = date == null ? LocalDate.now(ZoneId.systemDefault()) : date;
      try {
        return new BookReader(table, this, new Settings(format, day, dateOrder, headers, percent));
      } catch (IOException | RuntimeException e) {
        table.close();
        throw e;
      }
    }
  }
}
