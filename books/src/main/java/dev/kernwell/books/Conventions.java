package dev.kernwell.books;

import dev.kernwell.books.NumberSyntax.Scale;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a table writes its numbers and dates, judged from its first rows. What could be meant in two
 * ways is refused here, before any row is priced. Immutable once built.
 */
final class Conventions {
  /** The serial numbers of the years 2000 to 2099, which no count of years can be. */
  private static final double FIRST_SERIAL = 36_526;

  private static final double LAST_SERIAL = 73_050;

  private static final int SAMPLED_CELLS = 501;
  private static final double TYPICAL_VOLATILITY_LIMIT = 5;
  private static final double TYPICAL_RATE_LIMIT = 1;

  /** Beside a column of bare percentages, a rate of 0.5 is likelier 0.5% than 50%. */
  private static final double RATE_LIMIT_AMONG_PERCENTAGES = 0.25;

  /** Possible, but more often a percentage without its sign, a volume or a cash amount. */
  private static final double ODD_VOLATILITY = 2;

  private static final double ODD_RATE = 0.25;

  private final Heading heading;
  private final LocalDate date;
  private final Map<Integer, Field> fields = new LinkedHashMap<>();
  private final NumberSyntax[] syntaxes;
  private final @Nullable DateOrder dateOrder;
  private final double typicalExpiry;
  private final boolean serialDates;
  private final boolean expiryDates;

  Conventions(Heading heading, List<Columns> options, Rows sample, Settings settings)
      throws BookFormatException {
    this.heading = heading;
    this.date = settings.date();
    this.syntaxes = new NumberSyntax[heading.names().size()];
    DecimalSurvey decimals = new DecimalSurvey(heading, sample, settings.format().decimalMark);
    for (Columns columns : options) {
      for (Field field : Field.values()) {
        int column = columns.of(field);
        if (column >= 0 && (field.isNumeric() || field == Field.DIVIDENDS)) {
          fields.put(column, field);
          syntaxes[column] =
              new NumberSyntax(decimals.markOf(column), scale(field, column, settings));
        }
      }
    }
    refuseBarePercentages(sample);
    int expiry = options.getFirst().of(Field.EXPIRY);
    this.typicalExpiry = expiry < 0 ? 0 : typical(sample, expiry);
    this.serialDates = isSerial(typicalExpiry);
    DateSurvey dates = new DateSurvey(heading, sample);
    for (Map.Entry<Integer, Field> entry : fields.entrySet()) {
      dates.add(entry.getKey(), entry.getValue(), syntaxes[entry.getKey()]);
    }
    this.expiryDates = serialDates || dates.sawExpiryDate();
    this.dateOrder = settings.dateOrder() == null ? dates.order() : settings.dateOrder();
  }

  private Scale scale(Field field, int column, Settings settings) {
    if (!field.isRate()) {
      return Scale.AMOUNT;
    }
    return settings.percent().contains(field) || HeaderMeaning.saysPercent(heading.name(column))
        ? Scale.PERCENT
        : Scale.RATE;
  }

  private void refuseBarePercentages(Rows sample) throws BookFormatException {
    Set<Field> suspects = EnumSet.noneOf(Field.class);
    Set<String> findings = new LinkedHashSet<>();
    double rateLimit =
        percentColumns().isEmpty() ? TYPICAL_RATE_LIMIT : RATE_LIMIT_AMONG_PERCENTAGES;
    for (Map.Entry<Integer, Field> entry : fields.entrySet()) {
      int column = entry.getKey();
      Field field = entry.getValue();
      double typical = syntaxes[column].scale() == Scale.RATE ? typical(sample, column) : 0;
      if (typical > (field == Field.VOLATILITY ? TYPICAL_VOLATILITY_LIMIT : rateLimit)) {
        if (heading.isFlags()) {
          throw new IllegalArgumentException(
              "%s %s would be %s times 100%%; add a percent sign, or write a decimal such as 0.05"
                  .formatted(field.flag(), sample.text(0, column), sample.text(0, column)));
        }
        suspects.add(field);
        findings.add("column " + Text.quote(heading.name(column)) + " is typically " + typical);
      }
    }
    if (!suspects.isEmpty()) {
      throw heading.refuse(
          String.join(" and ", findings)
              + ", which looks like percent without the sign. If so, say --percent "
              + String.join(",", suspects.stream().map(field -> field.label).toList())
              + "; if not, write the values with a percent sign");
    }
  }

  /** Returns a warning if a cell's rate or volatility is likely a mistake, and otherwise null. */
  @Nullable String doubt(Rows rows, int row, int column, Field field, double value) {
    if (Math.abs(value) <= (field == Field.VOLATILITY ? ODD_VOLATILITY : ODD_RATE)
        || syntaxes[column].scale() != Scale.RATE
        || Text.plain(rows.text(row, column)).contains("%")) {
      return null;
    }
    String cell = Text.quote(rows.text(row, column));
    String where =
        heading.isFlags()
            ? field.flag() + " " + cell
            : "%s on line %s of %s, column %s,"
                .formatted(cell, rows.line(row), heading.file(), Text.quote(heading.name(column)));
    return String.format(
        Locale.ROOT, "Warning: %s is read as a %s of %,.0f%%.", where, field.label, value * 100);
  }

  /** Returns the median size of a column's numbers other than 0; one with % counts as tiny. */
  private double typical(Rows sample, int column) {
    double[] sizes = new double[SAMPLED_CELLS];
    int count = 0;
    int stride = sample.size() / SAMPLED_CELLS + 1;
    for (int row = 0; row < sample.size(); row += stride) {
      double size = Math.abs(sample.number(row, column, syntaxes[column]));
      if (size > 0) {
        sizes[count++] = Text.plain(sample.text(row, column)).contains("%") ? 0 : size;
      }
    }
    Arrays.sort(sizes, 0, count);
    return count == 0 ? 0 : sizes[(count - 1) / 2];
  }

  private List<String> percentColumns() {
    List<String> names = new ArrayList<>();
    for (int column : fields.keySet()) {
      if (syntaxes[column].scale() == Scale.PERCENT) {
        names.add(heading.name(column));
      }
    }
    return names;
  }

  private static boolean isSerial(double number) {
    return number >= FIRST_SERIAL && number <= LAST_SERIAL;
  }

  /** Returns the date that a number in place of an expiry stands for, or null if it is years. */
  @Nullable LocalDate asDate(double number) {
    if (serialDates && isSerial(number)) {
      return Dates.SERIAL_DAY_ZERO.plusDays((long) number);
    }
    boolean eightDigits = number > 19e6 && number < 22e6 && number == Math.rint(number);
    return eightDigits ? Dates.fromDigits((int) number) : null;
  }

  NumberSyntax syntax(int column) {
    return syntaxes[column];
  }

  LocalDate date() {
    return date;
  }

  @Nullable DateOrder dateOrder() {
    return dateOrder;
  }

  /** Tells whether the expiries, which are read as years, look more like days. */
  boolean hasLongExpiries() {
    return !expiryDates && typicalExpiry > 10;
  }

  boolean hasExpiryDates() {
    return expiryDates;
  }

  /** Lists what differs from a clean file. */
  List<String> describe() {
    Set<String> parts = new LinkedHashSet<>();
    for (int column : fields.keySet()) {
      if (syntaxes[column].mark() == DecimalMark.COMMA) {
        parts.add("decimal commas");
      }
    }
    if (!percentColumns().isEmpty()) {
      parts.add(Text.quoteAll(percentColumns()) + " in percent");
    }
    if (dateOrder != null) {
      parts.add(dateOrder == DateOrder.DMY ? "dates day first" : "dates month first");
    }
    if (serialDates) {
      parts.add("expiries as spreadsheet serial dates");
    }
    return List.copyOf(parts);
  }
}
