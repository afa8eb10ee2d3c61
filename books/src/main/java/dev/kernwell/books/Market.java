package dev.kernwell.books;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A market file: spot, rate, yield, volatility and dividends for each underlying. */
final class Market {
  static final Set<Field> FIELDS =
      Set.copyOf(
          EnumSet.of(Field.SPOT, Field.RATE, Field.YIELD, Field.VOLATILITY, Field.DIVIDENDS));

  private static final int BLOCK_ROWS = 65_536;

  private final Heading heading;
  private final Columns columns;
  private final Map<String, Terms> byUnderlying = new HashMap<>();
  private final String description;
  private final List<String> warnings = new ArrayList<>();

  private Market(Table table, Settings settings, Terms flags) throws IOException {
    this.heading = table.heading();
    this.columns = columns(heading, settings);
    Rows rows = table.read(BLOCK_ROWS);
    Conventions conventions = new Conventions(heading, List.of(columns), rows, settings);
    for (; rows.size() > 0; rows = table.read(BLOCK_ROWS)) {
      CellReader cells = new CellReader(rows, conventions);
      for (int row = 0; row < rows.size(); row++) {
        add(rows, row, cells, flags);
      }
      warnings.addAll(cells.warnings());
    }
    List<String> parts = new ArrayList<>(List.of(table.describe()));
    parts.addAll(conventions.describe());
    this.description = heading.file() + " (" + String.join(", ", parts) + ")";
  }

  static Market read(Path file, Settings settings, Terms flags) throws IOException {
    try (Table table = Table.open(file, settings.format(), Layout.scorer(settings.headers()))) {
      return new Market(table, settings, flags);
    }
  }

  private static Columns columns(Heading heading, Settings settings) throws BookFormatException {
    Set<Field> wanted = EnumSet.of(Field.UNDERLYING, Field.SYMBOL, Field.MARKET_PRICE);
    wanted.addAll(FIELDS);
    Columns columns = Layout.of(heading, settings.headers(), wanted).getFirst();
    if (!columns.has(Field.UNDERLYING)) {
      columns.set(Field.UNDERLYING, columns.of(Field.SYMBOL));
    }
    if (!columns.has(Field.SPOT)) {
      columns.set(Field.SPOT, columns.of(Field.MARKET_PRICE)); // Here a price is the stock's.
    }
    columns.set(Field.MARKET_PRICE, -1);
    if (!columns.has(Field.UNDERLYING) || FIELDS.stream().noneMatch(columns::has)) {
      throw heading.refuse(
          "a market file needs a column underlying, and any of spot, rate, yield, volatility and"
              + " dividends. "
              + heading.found());
    }
    return columns;
  }

  private void add(Rows rows, int row, CellReader cells, Terms flags) throws BookFormatException {
    int nameColumn = columns.of(Field.UNDERLYING);
    boolean note = rows.firstFilled(row, rows.firstFilled(row, 0) + 1) < 0;
    if (note || rows.isBlank(row, nameColumn)) {
      return;
    }
    if (rows.firstFilled(row, heading.names().size()) >= 0) {
      throw heading.refuse("line " + rows.line(row) + " has more cells than the header");
    }
    String name = rows.text(row, nameColumn);
    try {
      if (byUnderlying.put(Text.key(name), flags.with(cells, rows, row, columns)) != null) {
        throw heading.refuse(
            rows.line(row),
            nameColumn,
            Text.quote(name) + " is listed twice; keep one row, with its dividends joined by |");
      }
    } catch (BadCell bad) {
      throw heading.refuse(rows.line(row), columns.of(bad.field), bad.reason);
    }
  }

  /** Returns an underlying's terms over the flags, or null. BRK.B, BRK/B and brkb are one. */
  @Nullable Terms termsOf(String underlying) {
    return byUnderlying.get(Text.key(underlying));
  }

  boolean has(Field field) {
    return FIELDS.contains(field) && columns.has(field);
  }

  Heading heading() {
    return heading;
  }

  List<String> warnings() {
    return warnings;
  }

  String describe() {
    return description;
  }
}
