package dev.kernwell.books;

import dev.kernwell.pricing.Dividend;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Values for what a row does not say: from the user's flags, or from a market file. Immutable. */
final class Terms {
  private final double[] values;
  private final List<Dividend> dividends;
  private final List<String> warnings;

  private Terms(double[] values, List<Dividend> dividends, List<String> warnings) {
    this.warnings = warnings;
    this.values = values;
    this.dividends = dividends;
  }

  /** Reads the values given for missing columns as a table of one row, over the defaults. */
  static Terms ofFlags(Map<Field, String> flags, Settings settings) throws BookFormatException {
    double[] defaults = new double[Field.COUNT];
    Arrays.fill(defaults, Double.NaN);
    defaults[Field.EXERCISE.index] = CellReader.YES;
    defaults[Field.YIELD.index] = 0;
    Terms terms = new Terms(defaults, List.of(), List.of());
    List<String> warnings = new ArrayList<>();
    for (Map.Entry<Field, String> flag : flags.entrySet()) {
      Field field = flag.getKey();
      Rows row = new Rows();
      row.addCell(flag.getValue(), false);
      if (!row.endRow(0) || row.isBlank(0, 0)) {
        throw new BookFormatException(field.flag(), "the value is empty");
      }
      Columns columns = new Columns(null);
      columns.set(field, 0);
      Heading heading = new Heading(Heading.FLAGS, ',', List.of(field.flag()), List.of());
      Settings asTyped =
          new Settings(
              FileFormat.standard(), settings.date(), settings.dateOrder(), Map.of(), Set.of());
      CellReader cells =
          new CellReader(row, new Conventions(heading, List.of(columns), row, asTyped));
      try {
        terms = terms.with(cells, row, 0, columns);
      } catch (BadCell bad) {
        throw heading.refuse(0, 0, bad.reason);
      }
      warnings.addAll(cells.warnings());
    }
    return new Terms(terms.values, terms.dividends, List.copyOf(warnings));
  }

  /** Returns these terms with the filled cells of a row in place of their own. */
  Terms with(CellReader cells, Rows rows, int row, Columns columns) throws BadCell {
    double[] merged = values.clone();
    List<Dividend> schedule = dividends;
    for (Field field : Field.values()) {
      int column = columns.of(field);
      if (rows.isBlank(row, column) || field == Field.SYMBOL || field == Field.UNDERLYING) {
        continue;
      }
      if (field == Field.DIVIDENDS) {
        schedule = cells.dividends(row, column);
      } else {
        merged[field.index] = cells.value(row, column, field);
      }
    }
    return new Terms(merged, schedule, warnings);
  }

  /** Returns a field's value, or NaN if there is none. */
  double get(Field field) {
    return values[field.index];
  }

  /** Returns a sentence for each doubtful flag. */
  List<String> warnings() {
    return warnings;
  }

  List<Dividend> dividends() {
    return dividends;
  }
}
