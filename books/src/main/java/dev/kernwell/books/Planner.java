package dev.kernwell.books;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a book's {@link Plan} from its header and first rows, or refuses the book. */
final class Planner {
  static final int SAMPLED_ROWS = 1000;

  /** Where the market price comes from, if it is wanted. */
  enum Quotes {
    NONE,
    PRICE_OR_MIDDLE,
    MIDDLE
  }

  private final Heading heading;
  private final Rows sample;
  private final Settings settings;

  Planner(Heading heading, Rows sample, Settings settings) {
    this.heading = heading;
    this.sample = sample;
    this.settings = settings;
  }

  Plan plan(Map<Field, String> flagValues, @Nullable Path marketFile, Quotes quotes)
      throws IOException {
    List<Columns> options = findColumns(quotes);
    Columns columns = options.getFirst();
    Terms flags = Terms.ofFlags(flagValues, settings);
    Market market =
        marketFile == null ? null : Market.read(marketFile, marketSettings(columns), flags);
    refuseUnknownHeaders(market);
    Set<String> underlyings = new HashSet<>();
    boolean symbols = surveySymbols(columns, underlyings);
    Plan plan =
        new Plan(
            heading,
            options,
            new Conventions(heading, options, sample, settings),
            Set.copyOf(flagValues.keySet()),
            flags,
            market,
            quotes != Quotes.NONE,
            symbols,
            underlyings.size() > 1);
    refuseMissingColumns(plan);
    refuseSecondTable();
    return plan;
  }

  /** Leaves out the columns that this reading has no use for, so that they cannot refuse it. */
  private List<Columns> findColumns(Quotes quotes) throws BookFormatException {
    Set<Field> wanted =
        EnumSet.complementOf(
            switch (quotes) {
              case NONE -> EnumSet.of(Field.MARKET_PRICE, Field.BID, Field.ASK);
              case PRICE_OR_MIDDLE -> EnumSet.of(Field.VOLATILITY, Field.MULTIPLIER, Field.SIDE);
              case MIDDLE ->
                  EnumSet.of(Field.VOLATILITY, Field.MULTIPLIER, Field.SIDE, Field.MARKET_PRICE);
            });
    Map<Field, String> headers = new EnumMap<>(Field.class);
    headers.putAll(settings.headers());
    int side = Sides.findByCells(heading, sample);
    if (side >= 0) {
      headers.putIfAbsent(Field.SIDE, "#" + (side + 1));
    }
    Columns found = Layout.of(heading, headers, wanted).getFirst();
    if (quotes == Quotes.NONE && found.has(Field.QUANTITY) && !found.has(Field.SPOT)) {
      wanted.add(Field.MARKET_PRICE); // It may be the only price of a stock.
    }
    if (found.has(Field.EXPIRY)) {
      wanted.remove(settings.headers().containsKey(Field.DAYS) ? Field.EXPIRY : Field.DAYS);
    }
    return Layout.of(heading, headers, wanted);
  }

  /** What the user said of a column is about the market file only where the book lacks it. */
  private Settings marketSettings(Columns book) {
    Set<Field> percent = EnumSet.noneOf(Field.class);
    for (Field field : Market.FIELDS) {
      if (!book.has(field) && settings.percent().contains(field)) {
        percent.add(field);
      }
    }
    return new Settings(
        settings.format().withAnySheet(),
        settings.date(),
        settings.dateOrder(),
        settings.headers(),
        percent);
  }

  private void refuseUnknownHeaders(@Nullable Market market) throws BookFormatException {
    for (Map.Entry<Field, String> stated : settings.headers().entrySet()) {
      String header = stated.getValue();
      if (heading.find(header).isEmpty()
          && (market == null || market.heading().find(header).isEmpty())) {
        throw heading.refuse(
            "--column %s names %s, which is no header. %s"
                .formatted(stated.getKey().label, Text.quote(header), heading.found()));
      }
    }
  }

  /** Tells whether the symbol column can stand for type, strike and expiry. */
  private boolean surveySymbols(Columns columns, Set<String> underlyings) {
    boolean contracts = false;
    boolean named = columns.has(Field.SYMBOL) || columns.has(Field.UNDERLYING);
    for (int row = 0; named && row < Math.min(sample.size(), SAMPLED_ROWS); row++) {
      String symbol = Text.plain(sample.text(row, columns.of(Field.SYMBOL)));
      ListedSymbol contract = ListedSymbol.parse(symbol);
      contracts |= contract != null;
      if (!sample.isBlank(row, columns.of(Field.UNDERLYING))) {
        underlyings.add(Text.key(sample.text(row, columns.of(Field.UNDERLYING))));
      } else if (contract != null || RowKinds.isTicker(symbol)) {
        underlyings.add(Text.key(contract == null ? symbol : contract.underlying()));
      }
    }
    // A broker's positions may start with stocks, or hold nothing else.
    boolean positions =
        columns.has(Field.QUANTITY) && !columns.has(Field.STRIKE) && !columns.has(Field.EXPIRY);
    return contracts || (columns.has(Field.SYMBOL) && (positions || sample.size() == 0));
  }

  private void refuseMissingColumns(Plan plan) throws BookFormatException {
    Field last = plan.quotes() ? Field.MARKET_PRICE : Field.VOLATILITY;
    List<Field> missing = new ArrayList<>();
    for (Field field :
        List.of(Field.TYPE, Field.SPOT, Field.STRIKE, Field.EXPIRY, Field.RATE, last)) {
      if (!plan.supplies(field)) {
        missing.add(field);
      }
    }
    if (!missing.isEmpty()) {
      throw heading.refuse(missingMessage(missing, plan));
    }
    Columns columns = plan.columns();
    if (plan.market() != null && !columns.has(Field.UNDERLYING) && !columns.has(Field.SYMBOL)) {
      throw heading.refuse(
          "--market needs a column underlying or symbol to join on. " + heading.found());
    }
  }

  /** The rows under another header would be read by the wrong one. */
  private void refuseSecondTable() throws BookFormatException {
    for (int row = 1; row + 1 < sample.size(); row++) {
      if (!sample.hasDigits(row)
          && sample.hasDigits(row + 1)
          && Remarks.isOtherHeader(sample, row, heading)) {
        throw heading.refuse(
            "line "
                + sample.line(row)
                + " starts a second table with other columns; save each table as its own file");
      }
    }
  }

  private String missingMessage(List<Field> missing, Plan plan) {
    Field first = missing.getFirst();
    String message =
        "no column for %s. %s. Name the column, as in --column %s=\"My Header\", or give every row one value with %s"
            .formatted(
                String.join(", ", missing.stream().map(field -> field.label).toList()),
                heading.found(),
                first.label,
                String.join(", ", missing.stream().map(Field::flag).toList()));
    if (Market.FIELDS.containsAll(missing)) {
      message += ", or each underlying its own with --market FILE";
    }
    if (missing.contains(Field.VOLATILITY) && plan.columns().has(Field.MARKET_PRICE)) {
      message += ". The command 'implied' finds volatilities from prices";
    }
    return message;
  }
}
