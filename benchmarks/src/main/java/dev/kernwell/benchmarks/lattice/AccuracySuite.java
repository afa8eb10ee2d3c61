package dev.kernwell.benchmarks.lattice;

import dev.kernwell.benchmarks.Measure;
import dev.kernwell.pricing.Book;
import dev.kernwell.pricing.Greek;
import dev.kernwell.pricing.Method;
import dev.kernwell.pricing.Option;
import dev.kernwell.pricing.Precision;
import dev.kernwell.pricing.Pricer;
import dev.kernwell.pricing.Valuation;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Errors against the reference books, and what each method's error costs in time. */
final class AccuracySuite {
  private AccuracySuite() {}

  /** Runs on an OpenCL device, since only there is single precision computed in single. */
  static void errors(String device) {
    ReferenceBook american = new ReferenceBook("american");
    for (Precision precision : Precision.values()) {
      for (Method method :
          List.of(
              Method.auto(), Method.crr(256), Method.crr(1024), Method.lr(255), Method.lr(1023))) {
        String name = method + ", " + precision.name().toLowerCase(Locale.ROOT);
        try (Pricer pricer =
            Pricer.builder().device(device).method(method).precision(precision).open()) {
          printPrices(name + ", american", american, pricer);
          if (method.equals(Method.auto())) {
            printPrices(name + ", european", new ReferenceBook("european"), pricer);
            printPrices(name + ", dividends", new ReferenceBook("dividends"), pricer);
            printGreeks(name, american, pricer);
          }
        }
      }
    }
  }

  static void errorAgainstTime() {
    ReferenceBook american = new ReferenceBook("american");
    time(Method.auto(), american);
    for (int steps = 16; steps <= 4096; steps *= 4) {
      time(Method.crr(steps), american);
      time(Method.lr(steps - 1), american);
    }
  }

  private static void time(Method method, ReferenceBook reference) {
    Book book = reference.book();
    try (Pricer pricer = Pricer.builder().device("java").threads(1).method(method).open()) {
      double rate = book.size() / Figures.seconds(() -> pricer.value(book));
      Measure.print(method + ", rate", rate, "options/s", pricer.engine());
      printPrices(method.toString(), reference, pricer);
    }
  }

  private static void printPrices(String name, ReferenceBook reference, Pricer pricer) {
    double[] prices = pricer.value(reference.book()).prices();
    print(name, prices, reference, "ref_price", Option::strike, pricer);
  }

  private static void printGreeks(String name, ReferenceBook reference, Pricer pricer) {
    Valuation valuation = pricer.valueWithGreeks(reference.book());
    for (Greek greek : Greek.values()) {
      ToDoubleFunction<Option> unit =
          switch (greek) {
            case DELTA -> _ -> 1;
            case GAMMA -> o -> 1 / (o.spot() * o.volatility() * Math.sqrt(o.years()));
            default -> Option::strike;
          };
      String column = greek.name().toLowerCase(Locale.ROOT);
      print(
          name + ", " + column, valuation.greeks(greek), reference, "ref_" + column, unit, pricer);
    }
  }

  private static void print(
      String name,
      double[] results,
      ReferenceBook reference,
      String column,
      ToDoubleFunction<Option> unit,
      Pricer pricer) {
    Book book = reference.book();
    double[] expected = reference.numbers(column);
    var squares =
        IntStream.range(0, expected.length)
            .filter(row -> !Double.isNaN(expected[row]))
            .mapToDouble(
                row -> (results[row] - expected[row]) / unit.applyAsDouble(book.option(row)))
            .map(error -> error * error)
            .summaryStatistics();
    Measure.print(name + ", RMS", Math.sqrt(squares.getAverage()), "error", pricer.engine());
    Measure.print(name + ", largest", Math.sqrt(squares.getMax()), "error", pricer.engine());
  }
}
