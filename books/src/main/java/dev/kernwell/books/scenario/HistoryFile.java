package dev.kernwell.books.scenario;

import dev.kernwell.books.cell.BadCell;
import dev.kernwell.books.cell.CellBlock;
import dev.kernwell.books.cell.Conventions;
import dev.kernwell.books.cell.DateReader;
import dev.kernwell.books.cell.Dates;
import dev.kernwell.books.cell.Field;
import dev.kernwell.books.cell.Heading;
import dev.kernwell.books.cell.NumberSyntax;
import dev.kernwell.books.cell.NumberSyntax.Scale;
import dev.kernwell.books.cell.Text;
import dev.kernwell.books.cell.UnreadableTableException;
import dev.kernwell.books.detect.BarePercentages;
import dev.kernwell.books.detect.DecimalSurvey;
import dev.kernwell.books.detect.NonDataRows;
import dev.kernwell.books.detect.TableRules;
import dev.kernwell.books.scenario.HistoryColumns.Figure;
import dev.kernwell.books.scenario.HistoryTable.Day;
import dev.kernwell.books.scenario.HistoryTable.Series;
import dev.kernwell.books.scenario.ScenarioSettings.Choice;
import dev.kernwell.books.source.InputTable;
import dev.kernwell.books.source.PendingBlock;
import dev.kernwell.pricing.History;
import dev.kernwell.pricing.ScenarioSet;
import dev.kernwell.pricing.Term;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a history on all cores, and enters them in a table in the file's order. */
public final class HistoryFile {
  /** A block's text and figures, with room for the collector. */
  private static final long BYTES_PER_BLOCK = 64L << 20;

  /** Rows are taken in strips, since the JIT is slow to compile a loop that is seldom entered. */
  private static final int STRIP_ROWS = 64;

  /** Stands for a cell with digits that is no number. Unlike a missing one, it is never carried. */
  private static final double FAULTY = -1;

  private final Heading heading;
  private final TableRules rules;
  private final HistoryColumns columns;
  private final Conventions conventions;
  private final HistoryTable table = new HistoryTable();

  /** A history repeats its dates, names and tenors, so each spelling is read only once. */
  private final Map<String, Day> days = new ConcurrentHashMap<>();

  private final Map<String, Map<String, Series[]>> seriesByTenor = new ConcurrentHashMap<>();

  /** For each row of data, its day and the series that each of its figures belongs to. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Block(
      CellBlock rows, @Nullable Day[] days, Series[][] series, double[][] figures) {}

  private HistoryFile(InputTable input, ScenarioSettings settings) throws IOException {
    heading = input.heading();
    CellBlock sample = input.sample();
    rules = new TableRules(heading, sample, settings.ignored());
    columns = new HistoryColumns(heading, sample, rules, settings.says(Choice.SPOTS_ONLY));
    NumberSyntax[] syntaxes = new NumberSyntax[heading.names().size()];
    DecimalSurvey decimals = new DecimalSurvey(heading, sample, settings.source().decimalMark());
    BarePercentages suspects = new BarePercentages(heading, sample);
    double limit = Field.VOLATILITY.largestBareValue();
    for (Figure figure : columns.figures) {
      int column = figure.column();
      NumberSyntax.Mark mark = decimals.markOf(column);
      syntaxes[column] = new NumberSyntax(mark, Scale.AMOUNT);
      if (!figure.isClose()) {
        // The setting may be meant for the book alone, so it only settles a doubt.
        boolean said =
            settings.says(Choice.PERCENT)
                && BarePercentages.typical(sample, column, new NumberSyntax(mark, Scale.RATE))
                    > limit;
        syntaxes[column] =
            new NumberSyntax(mark, BarePercentages.scaleOf(heading.name(column), said));
        suspects.check(column, syntaxes[column], limit, Field.VOLATILITY.label);
      }
    }
    suspects.refuseAny();
    if (columns.tenor >= 0) {
      syntaxes[columns.tenor] = new NumberSyntax(decimals.markOf(columns.tenor), Scale.AMOUNT);
    }
    conventions = settings.conventions(heading, sample, syntaxes, columns.date);
  }

  /** Counts the columns that a row would name if it were the header. */
  public static int score(List<String> cells) {
    return HistoryColumns.score(cells);
  }

  public static ScenarioSet read(InputTable input, ScenarioSettings settings) throws IOException {
    HistoryFile file = new HistoryFile(input, settings);
    try {
      file.refuseIfFarTooLong(input.expectedRows());
      file.readAll(input);
      History history = file.table.drain();
      if (settings.says(Choice.KEEP_JUMPS) || file.columns.isAdjusted()) {
        history.keepJumps();
      } else {
        history.stopAtJumps(file.heading.settings().of("keep-jumps"));
      }
      return history.scenarios().withNotices(file.rules.listed(file.columns.unused));
    } catch (UncheckedIOException failed) {
      throw Objects.requireNonNull(failed.getCause());
    } catch (IllegalArgumentException refused) {
      throw file.heading.refuse(String.valueOf(refused.getMessage()));
    }
  }

  /** The number of rows is a guess from the file's size, so only half of it is taken as sure. */
  private void refuseIfFarTooLong(long expectedRows) {
    long closes = columns.figures.stream().filter(Figure::isClose).count() * (expectedRows / 2);
    if (closes > (columns.tenor < 0 ? ScenarioSet.MAX_MOVES : ScenarioSet.MAX_SHIFTS)) {
      throw new IllegalArgumentException(
          "it is too long, as scenarios times underlyings may be at most 5,000,000; take fewer dates or underlyings");
    }
  }

  private void readAll(InputTable input) {
    Runtime runtime = Runtime.getRuntime();
    int atOnce =
        Math.clamp(runtime.maxMemory() / BYTES_PER_BLOCK, 1, 2 * runtime.availableProcessors());
    Stream.generate(
            () -> unchecked(() -> Optional.ofNullable(input.next(InputTable.ProseTest.NONE))))
        .takeWhile(Optional::isPresent)
        .map(Optional::orElseThrow)
        .gather(Gatherers.mapConcurrent(atOnce, block -> unchecked(() -> parse(block))))
        .forEachOrdered(
            block -> {
              for (int from = 0; from < block.days.length; from += STRIP_ROWS) {
                enter(block, from, Math.min(from + STRIP_ROWS, block.days.length));
              }
            });
  }

  private interface Reading<T> {
    T get() throws IOException;
  }

  private static <T> T unchecked(Reading<T> reading) {
    try {
      return reading.get();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Block parse(PendingBlock pending) throws IOException {
    CellBlock rows = pending.cells().load();
    int size = rows.size();
    Block block =
        new Block(
            rows, new Day[size], new Series[size][], new double[columns.figures.size()][size]);
    DateReader dates = new DateReader(rows, conventions);
    double[] quick = new double[STRIP_ROWS];
    for (int from = 0; from < size; from += STRIP_ROWS) {
      int to = Math.min(from + STRIP_ROWS, size);
      label(block, from, to, dates);
      for (int i = 0; i < block.figures.length; i++) {
        readNumbers(rows, columns.figures.get(i).column(), from, to, quick);
        System.arraycopy(quick, 0, block.figures[i], from, to - from);
      }
    }
    return block;
  }

  private void label(Block block, int from, int to, DateReader dates)
      throws UnreadableTableException {
    for (int row = from; row < to; row++) {
      block.days[row] = dayOf(block.rows, row, dates);
      if (block.days[row] != null) {
        rules.requireWhole(block.rows, row);
        block.series[row] = seriesOf(block.rows, row);
      }
    }
  }

  /** Returns null for a row that is no data. */
  private @Nullable Day dayOf(CellBlock rows, int row, DateReader dates)
      throws UnreadableTableException {
    Day known = days.get(rows.text(row, columns.date));
    return known != null ? known : newDay(rows, row, dates);
  }

  private @Nullable Day newDay(CellBlock rows, int row, DateReader dates)
      throws UnreadableTableException {
    String text = rows.text(row, columns.date);
    try {
      long epochDay = dates.moment(row, columns.date, Field.QUOTE_DATE).epochDay();
      Day day = table.day(LocalDate.ofEpochDay(epochDay));
      days.put(text, day);
      return day;
    } catch (BadCell bad) {
      if (NonDataRows.isAside(rows, row, heading)
          || NonDataRows.isTotal(rows, row)
          || columns.isSecondHeader(text)) {
        return null;
      }
      boolean twoWays =
          Dates.parse(text, Dates.Order.DMY) != null && conventions.dateOrder() == null;
      throw heading.refuse(
          rows.line(row),
          columns.date,
          twoWays ? bad.reason : Text.quote(text) + " is not a date such as 2026-03-20");
    }
  }

  private Series[] seriesOf(CellBlock rows, int row) throws UnreadableTableException {
    Map<String, Series[]> byName = seriesByTenor.get(rows.text(row, columns.tenor));
    Series[] known = byName == null ? null : byName.get(rows.text(row, columns.underlying));
    return known != null ? known : newSeries(rows, row);
  }

  private Series[] newSeries(CellBlock rows, int row) throws UnreadableTableException {
    Term.Tenor tenor =
        rows.isBlank(row, columns.tenor)
            ? null
            : Tenors.read(rows, row, columns.tenor, conventions.syntax(columns.tenor), heading);
    String name = rows.text(row, columns.underlying);
    if (columns.underlying >= 0 && Text.key(name).isEmpty()) {
      throw heading.refuse(rows.line(row), columns.underlying, "each row needs its underlying");
    }
    Series[] own = new Series[columns.figures.size()];
    for (int i = 0; i < own.length; i++) {
      Figure figure = columns.figures.get(i);
      own[i] =
          table.series(
              columns.underlying < 0 ? figure.name() : name,
              figure.isClose(),
              figure.isClose() || figure.tenor() != null ? figure.tenor() : tenor);
    }
    seriesByTenor
        .computeIfAbsent(rows.text(row, columns.tenor), _ -> new ConcurrentHashMap<>())
        .put(name, own);
    return own;
  }

  /** A cell such as "null" or "#N/A" is missing, and reads as NaN. */
  private void readNumbers(CellBlock rows, int column, int from, int to, double[] into) {
    NumberSyntax syntax = conventions.syntax(column);
    rows.quickNumbers(column, syntax, from, to, into);
    for (int row = from; row < to; row++) {
      if (Double.isNaN(into[row - from]) && !rows.isBlank(row, column)) {
        double number = rows.number(row, column, syntax);
        into[row - from] =
            Double.isNaN(number) && isFaulty(rows.text(row, column)) ? FAULTY : number;
      }
    }
  }

  private static boolean isFaulty(String cell) {
    return !cell.startsWith("#") && cell.chars().anyMatch(Character::isDigit);
  }

  private void enter(Block block, int from, int to) {
    for (int row = from; row < to; row++) {
      Day day = block.days[row];
      for (int i = 0; day != null && i < block.figures.length; i++) {
        Series own = block.series[row][i];
        if (!table.put(own, day, block.figures[i][row])) {
          throw new UncheckedIOException(
              heading.refuse(
                  block.rows.line(row), columns.figures.get(i).column(), own.twiceOn(day)));
        }
      }
    }
  }
}
