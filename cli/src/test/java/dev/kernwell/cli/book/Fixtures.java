package dev.kernwell.cli.book;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Books to read, the columns of an output, and a price worked out here. */
final class Fixtures {
  static final String HEADER = "type,spot,strike,expiry,rate,volatility\n";

  /** The American put that Longstaff and Schwartz made a standard case. */
  static final String PUT = "put,36,40,1,0.06,0.2\n";

  static final double PUT_PRICE = 4.48667;

  private Fixtures() {}

  static Path copy(String name, Path folder) throws IOException {
    try (InputStream in = Fixtures.class.getResourceAsStream("/books/" + name)) {
      return Files.write(folder.resolve(name), in.readAllBytes());
    }
  }

  static List<String> column(String csv, String name) {
    List<CsvRecord> records = CsvReader.builder().ofCsvRecord(csv).stream().toList();
    int column = records.getFirst().getFields().indexOf(name);
    if (column < 0) {
      throw new AssertionError("no column " + name + " in " + records.getFirst().getFields());
    }
    return records.stream().skip(1).map(record -> record.getField(column)).toList();
  }

  /** Returns the filled cells of a column. */
  static double[] numbers(String csv, String name) {
    return column(csv, name).stream()
        .filter(cell -> !cell.isEmpty())
        .mapToDouble(Double::parseDouble)
        .toArray();
  }

  /** Prices a European call by integrating its payoff over the lognormal density. */
  static double call(double spot, double strike, double years, double rate, double volatility) {
    double deviation = volatility * Math.sqrt(years);
    double centre = Math.log(spot) + rate * years - deviation * deviation / 2;
    double from = (Math.log(strike) - centre) / deviation;
    int intervals = 4000;
    double width = (12 - from) / intervals;
    double sum = 0;
    for (int i = 0; i <= intervals; i++) {
      double z = from + i * width;
      double simpson = i == 0 || i == intervals ? 1 : 2 + 2 * (i % 2);
      sum += simpson * (Math.exp(centre + deviation * z) - strike) * Math.exp(-z * z / 2);
    }
    return Math.exp(-rate * years) * sum * width / 3 / Math.sqrt(2 * Math.PI);
  }
}
