package dev.kernwell.spark;

import dev.kernwell.pricing.Dividend;
import java.io.Serializable;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads cells, typed or text. Each is read by itself, never judged from its neighbours as in a
 * file, so that a row's result cannot depend on the partitioning.
 *
 * @param today the day that dates are counted from
 * @param zone where a timestamp has its date
 */
record Cells(LocalDate today, ZoneId zone) implements Serializable {
  private static final double DAYS_A_YEAR = 365;
  private static final int MAX_NUMBER_CHARS = 400;
  private static final int MAX_QUOTED_CHARS = 60;

  /** Above these, a number without a percent sign is far likelier to have lost it. */
  private static final double MAX_BARE_RATE = 1;

  private static final double MAX_BARE_VOLATILITY = 5;

  /** Why a row cannot be read. */
  static final class BadCell extends Exception {
    private static final long serialVersionUID = 1;

    BadCell(String reason) {
      super(reason, null, false, false);
    }

    BadCell(Input input, Object cell, String fault) {
      this(input.label + ": '" + shortened(cell.toString()) + "' " + fault);
    }

    private static String shortened(String text) {
      return text.length() > MAX_QUOTED_CHARS ? text.substring(0, MAX_QUOTED_CHARS) + "..." : text;
    }
  }

  /** Returns true for the word {@code yes} or its initial, and false for {@code no} or its. */
  static boolean choice(Input input, Object cell, String yes, String no) throws BadCell {
    String text = cell.toString();
    if (isWordOrInitial(text, yes)) {
      return true;
    }
    if (isWordOrInitial(text, no)) {
      return false;
    }
    throw new BadCell(input, cell, "is not " + yes + " or " + no);
  }

  private static boolean isWordOrInitial(String text, String word) {
    return text.equalsIgnoreCase(word) || text.equalsIgnoreCase(word.substring(0, 1));
  }

  static double number(Input input, Object cell) throws BadCell {
    double number = numberOrNaN(cell);
    if (!Double.isFinite(number)) {
      throw new BadCell(input, cell, "is not a finite number such as 1234.5");
    }
    return number;
  }

  /** Reads a rate, a yield or a volatility: 0.05 or 5%. */
  static double perYear(Input input, Object cell) throws BadCell {
    if (cell instanceof String text && text.endsWith("%")) {
      double fraction = decimal(text.substring(0, text.length() - 1).strip(), -2);
      if (!Double.isFinite(fraction)) {
        throw new BadCell(input, cell, "is not a percentage such as 4.5%");
      }
      return fraction;
    }
    double number = number(input, cell);
    if (Math.abs(number) > (input == Input.VOLATILITY ? MAX_BARE_VOLATILITY : MAX_BARE_RATE)) {
      throw new BadCell(
          input, cell, "looks like percent without the sign; divide by 100, or write it with %");
    }
    return number;
  }

  double yearsToExpiry(Object cell) throws BadCell {
    LocalDate date = date(cell);
    if (date != null && date.isBefore(today)) {
      throw new BadCell(Input.EXPIRY, date, "is before the valuation date " + today);
    }
    return years(Input.EXPIRY, cell, date);
  }

  /** Reads when:amount pairs joined by bars, and leaves out those dated today or earlier. */
  List<Dividend> dividends(Object cell) throws BadCell {
    if (cell.toString().equalsIgnoreCase("none") || numberOrNaN(cell) == 0) {
      return List.of();
    }
    List<Dividend> schedule = new ArrayList<>();
    for (String dividend : cell.toString().split("\\|", -1)) {
      String[] parts = dividend.split(":", -1);
      if (parts.length == 2) {
        String when = parts[0].strip();
        LocalDate date = date(when);
        double amount = number(Input.DIVIDENDS, parts[1].strip());
        if (date == null || date.isAfter(today)) {
          schedule.add(new Dividend(years(Input.DIVIDENDS, when, date), amount));
        }
      } else if (!dividend.isBlank()) {
        throw new BadCell(
            Input.DIVIDENDS, dividend, "is not when:amount, as in 0.25:0.5|2026-09-14:0.5");
      }
    }
    return schedule;
  }

  private double years(Input input, Object cell, @Nullable LocalDate date) throws BadCell {
    double years =
        date == null
            ? numberOrNaN(cell)
            : (double) ChronoUnit.DAYS.between(today, date) / DAYS_A_YEAR;
    // A number such as 20260320 is a date that has lost its dashes.
    if (!(years < 1000)) {
      throw new BadCell(input, cell, "is neither a number of years nor a date such as 2026-03-20");
    }
    return years;
  }

  private @Nullable LocalDate date(Object cell) {
    return switch (cell) {
      case LocalDate date -> date;
      case Date date -> date.toLocalDate();
      case LocalDateTime time -> time.toLocalDate();
      case Instant time -> LocalDate.ofInstant(time, zone);
      case Timestamp time -> LocalDate.ofInstant(time.toInstant(), zone);
      case String text when text.length() == 10 && text.charAt(7) == '-' -> isoDate(text);
      default -> null;
    };
  }

  private static @Nullable LocalDate isoDate(String text) {
    try {
      return LocalDate.parse(text);
    } catch (DateTimeParseException notADate) {
      return null;
    }
  }

  private static double numberOrNaN(Object cell) {
    return switch (cell) {
      case Number number -> number.doubleValue();
      case String text -> decimal(text, 0);
      default -> Double.NaN;
    };
  }

  /** Shifts before rounding, so 4.2% and 0.042 are the same bits. Java's "1d" is no number here. */
  private static double decimal(String text, int powerOfTen) {
    try {
      return text.length() > MAX_NUMBER_CHARS
          ? Double.NaN
          : new BigDecimal(text).scaleByPowerOfTen(powerOfTen).doubleValue();
    } catch (NumberFormatException | ArithmeticException notANumber) {
      return Double.NaN;
    }
  }
}
