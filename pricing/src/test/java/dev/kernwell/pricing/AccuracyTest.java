package dev.kernwell.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The stated accuracy, against independent reference values. */
@ParameterizedClass
@EnumSource(Pricers.class)
record AccuracyTest(Pricers engine) {
  @Test
  void europeanPricesAndGreeksAreExact() {
    Reference reference = Reference.load("european");
    Book book = reference.book();
    Valuation valuation = engine.auto().valueWithGreeks(book);
    assertThat(Errors.perStrike(valuation.prices(), reference.column("ref_price"), book).max())
        .isLessThan(1e-12);
    for (Greek greek : Greek.values()) {
      double[] expected = expected(reference, greek);
      Errors errors =
          Errors.of(valuation.greeks(greek), expected, row -> Math.max(1, Math.abs(expected[row])));
      assertThat(errors.max()).as("%s", greek).isLessThan(1e-9);
    }
  }

  @Test
  void americanPrices() {
    Errors errors = priceErrors("american");
    assertThat(errors.rms()).isLessThan(5e-6);
    assertThat(errors.max()).isLessThan(1e-4);
  }

  @Test
  void pricesWithDividends() {
    Errors errors = priceErrors("dividends");
    assertThat(errors.rms()).isLessThan(2e-5);
    assertThat(errors.max()).isLessThan(1.5e-4);
  }

  @Test
  void americanGreeks() {
    Reference reference = Reference.load("american");
    Book book = reference.book();
    Valuation valuation = engine.auto().valueWithGreeks(book);
    assertThat(valuation.prices()).containsExactly(engine.auto().value(book).prices());
    assertThat(rms(reference, valuation, Greek.DELTA)).isLessThan(5e-4);
    assertThat(rms(reference, valuation, Greek.GAMMA)).isLessThan(1e-2);
    assertThat(rms(reference, valuation, Greek.THETA)).isLessThan(1e-4);
    assertThat(rms(reference, valuation, Greek.VEGA)).isLessThan(6e-4);
    assertThat(rms(reference, valuation, Greek.RHO)).isLessThan(2e-3);
  }

  @Test
  void aTreeGivesGreeksToItsOwnAccuracy() {
    Reference reference = Reference.load("american");
    Valuation valuation =
        engine.of(Method.lr(1001), Precision.DOUBLE).valueWithGreeks(reference.book());
    assertThat(rms(reference, valuation, Greek.DELTA)).isLessThan(1e-3);
    assertThat(rms(reference, valuation, Greek.GAMMA)).isLessThan(2e-2);
    assertThat(rms(reference, valuation, Greek.THETA)).isLessThan(2e-3);
    assertThat(rms(reference, valuation, Greek.VEGA)).isLessThan(1e-3);
    assertThat(rms(reference, valuation, Greek.RHO)).isLessThan(2e-3);
  }

  @ParameterizedTest
  @EnumSource(Precision.class)
  void hardCases(Precision precision) {
    Reference reference = Reference.load("edges");
    Book book = reference.book();
    double[] prices = engine.of(Method.auto(), precision).value(book).prices();
    double[] expected = reference.column("ref_price");
    double[] uncertainty = reference.column("ref_tolerance");
    for (int row = 0; row < prices.length; row++) {
      double tolerance =
          uncertainty[row] + 2e-4 * Math.max(book.option(row).strike(), expected[row]);
      assertThat(prices[row])
          .as(reference.rows().get(row)[0])
          .isCloseTo(expected[row], within(tolerance));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"european", "american", "dividends"})
  void singlePrecisionAutoStaysNearDouble(String file) {
    assertThat(singleError(Method.auto(), file)).isLessThan(2e-5);
  }

  @Test
  void singlePrecisionTreesStayNearDouble() {
    assertThat(singleError(Method.crr(256), "american")).isLessThan(5e-6);
    assertThat(singleError(Method.lr(255), "american")).isLessThan(5e-6);
    assertThat(singleError(Method.crr(1024), "american")).isLessThan(2e-5);
  }

  private double singleError(Method method, String file) {
    Book book = Reference.load(file).book();
    double[] single = engine.of(method, Precision.SINGLE).value(book).prices();
    double[] full = Pricers.JVM.of(method, Precision.DOUBLE).value(book).prices();
    return Errors.perStrike(single, full, book).max();
  }

  private Errors priceErrors(String file) {
    Reference reference = Reference.load(file);
    Book book = reference.book();
    return Errors.perStrike(
        engine.auto().value(book).prices(), reference.column("ref_price"), book);
  }

  private static double[] expected(Reference reference, Greek greek) {
    return reference.column("ref_" + greek.name().toLowerCase(Locale.ROOT));
  }

  private static double rms(Reference reference, Valuation valuation, Greek greek) {
    var options = reference.options();
    return Errors.of(
            valuation.greeks(greek),
            expected(reference, greek),
            row -> {
              Option o = options.get(row);
              return switch (greek) {
                case DELTA -> 1;
                case GAMMA -> 1 / (o.spot() * o.volatility() * Math.sqrt(o.years()));
                default -> o.strike();
              };
            })
        .rms();
  }
}
