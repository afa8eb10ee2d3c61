package dev.kernwell.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;

/** Made-up files for {@link AotTraining}, long enough for the JIT to profile what they take. */
record TrainingMarket(Path book, Path positions, Path history) {
  static final LocalDate TODAY = LocalDate.of(2026, 1, 2);

  private static final String HEADER =
      "underlying,type,exercise,spot,strike,expiry,rate,yield,volatility,dividends,quantity";
  private static final int UNDERLYINGS = 100;
  private static final int SERIES_EACH = 800;
  private static final int POSITIONS_EACH = 30;
  private static final int CLOSES_EACH = 500;
  private static final List<Integer> DAYS = List.of(7, 14, 49, 77, 168, 259, 378, 742);

  /** Writes the files into a folder. */
  static TrainingMarket writeTo(Path folder) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    List<String> book = new ArrayList<>(List.of(HEADER));
    List<String> positions = new ArrayList<>(List.of(HEADER));
    List<String> history = new ArrayList<>(List.of("date,underlying,close,volatility"));
    for (int stock = 0; stock < UNDERLYINGS; stock++) {
      String name = "T" + stock;
      double spot = rounded(random.nextDouble(10, 300));
      List<String> series = series(name, spot, random);
      book.addAll(series);
      random.ints(POSITIONS_EACH, 0, SERIES_EACH).mapToObj(series::get).forEach(positions::add);
      for (int day = CLOSES_EACH; day > 0; day--) {
        double close = rounded(spot * random.nextDouble(0.96, 1.04));
        history.add(
            line(TODAY.minusDays(day), name, close, rounded(random.nextDouble(0.28, 0.32))));
      }
    }
    return new TrainingMarket(
        Files.write(folder.resolve("book.csv"), book),
        Files.write(folder.resolve("positions.csv"), positions),
        Files.write(folder.resolve("history.csv"), history));
  }

  private static List<String> series(String name, double spot, SplittableRandom random) {
    double dividend = random.nextBoolean() ? rounded(spot * random.nextDouble(0.001, 0.012)) : 0;
    double yield = random.nextInt(4) == 0 ? rounded(random.nextDouble(0.05)) : 0;
    double level = random.nextDouble(0.15, 0.7);
    String exercise = random.nextInt(12) == 0 ? "european" : "american";
    int firstExDay = random.nextInt(1, 92);
    List<String> series = new ArrayList<>();
    for (int days : DAYS) {
      StringJoiner dividends = new StringJoiner("|");
      for (int day = firstExDay; dividend > 0 && day <= days; day += 91) {
        dividends.add(TODAY.plusDays(day) + ":" + dividend);
      }
      double deviation = level * Math.sqrt(days / 365.0);
      for (int i = 0; i < SERIES_EACH / DAYS.size(); i++) {
        series.add(
            line(
                name,
                i % 2 == 0 ? "call" : "put",
                exercise,
                spot,
                rounded(spot * Math.exp(random.nextDouble(-3, 2) * deviation)),
                TODAY.plusDays(days),
                0.042,
                yield,
                rounded(level * random.nextDouble(0.9, 1.5)),
                dividends,
                random.nextInt(-50, 50)));
      }
    }
    return series;
  }

  private static double rounded(double number) {
    return Math.rint(number * 1000) / 1000;
  }

  private static String line(Object... cells) {
    StringJoiner line = new StringJoiner(",");
    for (Object cell : cells) {
      line.add(cell.toString());
    }
    return line.toString();
  }
}
