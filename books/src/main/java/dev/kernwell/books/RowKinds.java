package dev.kernwell.books;

import java.util.Set;
import java.util.regex.Pattern;

/** Tells what a row is when it names no option by a type or a listed symbol. */
final class RowKinds {
  /** A row that is not plainly an option. */
  enum Kind {
    /** It should be an option, and is read as one to find its fault. */
    OPTION,
    STOCK,
    /** Cash, or a heading among positions: it keeps its place and has no value. */
    OTHER,
    /** A total, a comment, a line of units or the header again: it is dropped. */
    REMARK
  }

  private static final Pattern TICKER = Pattern.compile("[A-Za-z]{1,6}\\d?([./ -][A-Za-z]{1,3})?");
  private static final Pattern NUMBERED = Pattern.compile("\\d\\d");
  private static final Set<String> STOCK_TYPES =
      Set.of("stock", "stocks", "stk", "equity", "share", "shares", "etf", "underlying");

  /** Some brokers' column "Type" is the account's. */
  private static final Set<String> ACCOUNT_TYPES = Set.of("", "cash", "margin");

  private static final Set<String> CASH = Set.of("cash", "usd", "eur", "gbp", "chf", "jpy", "cad");

  private final Plan plan;
  private final Columns columns;
  private final Rows rows;
  private final CellReader cells;

  RowKinds(Plan plan, Rows rows, CellReader cells) {
    this.plan = plan;
    this.columns = plan.columns();
    this.rows = rows;
    this.cells = cells;
  }

  static boolean isTicker(String symbol) {
    return TICKER.matcher(symbol).matches();
  }

  Kind of(int row, boolean firstOfBook) {
    if (Remarks.isTotal(rows, row) && !hasTypeOtherThanLabel(row)) {
      return Kind.REMARK;
    }
    if (numbers(row) >= 2 && !rows.isBlank(row, columns.of(Field.STRIKE))) {
      return Kind.OPTION;
    }
    if (isStock(row)) {
      return Kind.STOCK;
    }
    if (Remarks.isHeader(rows, row, plan.heading()) || isComment(row)) {
      return Kind.REMARK;
    }
    if (isCash(row)) {
      return Kind.OTHER;
    }
    return firstOfBook && isUnits(row) ? Kind.REMARK : Kind.OPTION;
  }

  /** Tells whether a row is prose, which at the end of a book is a footer. */
  boolean isProse(int row) {
    if (!Double.isNaN(cells.type(row, columns.of(Field.TYPE))) || numbers(row) >= 2) {
      return false;
    }
    int first = rows.firstFilled(row, 0);
    boolean alone = rows.texts(row).stream().filter(cell -> !cell.isBlank()).count() == 1;
    boolean words = Text.plain(rows.text(row, first)).contains(" ") || !rows.hasDigits(row);
    boolean isShort = rows.cellCount(row) < plan.heading().names().size();
    return (alone || isShort)
        && words
        && ListedSymbol.parse(rows.text(row, columns.of(Field.SYMBOL))) == null
        && !isStock(row);
  }

  private boolean hasTypeOtherThanLabel(int row) {
    int type = columns.of(Field.TYPE);
    return !rows.isBlank(row, type) && type != rows.firstFilled(row, 0);
  }

  private boolean isComment(int row) {
    return rows.text(row, 0).startsWith("#") && isProse(row);
  }

  private boolean isUnits(int row) {
    return !rows.hasDigits(row) && rows.isBlank(row, columns.of(Field.TYPE));
  }

  private boolean isStock(int row) {
    String type = Text.key(rows.text(row, columns.of(Field.TYPE)));
    if (STOCK_TYPES.contains(type)) {
      return true;
    }
    int name =
        rows.isBlank(row, columns.of(Field.SYMBOL))
            ? columns.of(Field.UNDERLYING)
            : columns.of(Field.SYMBOL);
    String symbol = Text.plain(rows.text(row, name));
    return ACCOUNT_TYPES.contains(type)
        && !plan.isChain()
        && !plan.flagged().contains(Field.STRIKE)
        && hasNoContractTerms(row)
        && !rows.isBlank(row, columns.of(Field.QUANTITY))
        && isTicker(symbol)
        && !CASH.contains(Text.key(symbol))
        && !Remarks.isHeader(rows, row, plan.heading());
  }

  /** Anything with a quantity may be a position, so only what has none, or says cash, passes. */
  private boolean isCash(int row) {
    String symbol = rows.text(row, columns.of(Field.SYMBOL));
    String key = Text.key(symbol);
    boolean saysCash =
        CASH.contains(key)
            || key.startsWith("cash")
            || Text.key(rows.text(row, columns.of(Field.TYPE))).equals("cash");
    boolean noQuantity =
        columns.has(Field.QUANTITY) && rows.isBlank(row, columns.of(Field.QUANTITY));
    return (saysCash || (noQuantity && plan.symbols()))
        && hasNoContractTerms(row)
        && !NUMBERED.matcher(symbol).find();
  }

  private boolean hasNoContractTerms(int row) {
    int strike = columns.of(Field.STRIKE);
    return (rows.isBlank(row, strike)
            || rows.number(row, strike, plan.conventions().syntax(strike)) == 0)
        && rows.isBlank(row, columns.of(Field.EXPIRY))
        && rows.isBlank(row, columns.of(Field.DAYS));
  }

  /** Counts the numbers in a row's columns of numbers, up to two. */
  private int numbers(int row) {
    int count = 0;
    for (Field field : Field.values()) {
      int column = columns.of(field);
      if (count < 2 && column >= 0 && field.isNumeric()) {
        count += Double.isNaN(rows.number(row, column, plan.conventions().syntax(column))) ? 0 : 1;
      }
    }
    return count;
  }
}
