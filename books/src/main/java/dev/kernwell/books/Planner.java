package dev.kernwell.books;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a book's {@link Plan} from its header and first rows, or refuses the book. */
final class Planner {
  private static final int SAMPLED_SYMBOLS = 1000;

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
    List<Columns> options = Layout.of(heading, settings.headers(), wanted(quotes));
    for (Columns columns : options) {
      dropUnusable(columns, quotes);
    }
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
    return plan;
  }

  private static Set<Field> wanted(Quotes quotes) {
    Set<Field> wanted = EnumSet.allOf(Field.class);
    if (quotes == Quotes.MIDDLE) {
      wanted.remove(Field.MARKET_PRICE);
    }
    return wanted;
  }

  /** Columns that this reading has no use for must not be able to refuse the book. */
  private void dropUnusable(Columns columns, Quotes quotes) {
    List<Field> unused = new ArrayList<>();
    if (quotes == Quotes.NONE) {
      unused.addAll(List.of(Field.BID, Field.ASK));
      if (!columns.has(Field.QUANTITY) || columns.has(Field.SPOT)) {
        unused.add(Field.MARKET_PRICE); // Otherwise it may be the only price of a stock.
      }
    } else {
      unused.addAll(List.of(Field.VOLATILITY, Field.MULTIPLIER, Field.SIDE));
    }
    if (columns.has(Field.EXPIRY)) {
      unused.add(Field.DAYS);
    }
    if (Text.key(sample.size() == 0 ? "" : sample.text(0, columns.of(Field.MULTIPLIER)))
        .equals("regular")) {
      unused.add(Field.MULTIPLIER); // Yahoo's word for the usual contract size.
    }
    for (Field field : unused) {
      columns.set(field, -1);
    }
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
    for (int row = 0; named && row < Math.min(sample.size(), SAMPLED_SYMBOLS); row++) {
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
    return contracts
        || (columns.has(Field.SYMBOL)
            && !columns.has(Field.STRIKE)
            && !columns.has(Field.EXPIRY)
            && (columns.has(Field.QUANTITY) || sample.size() == 0));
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
