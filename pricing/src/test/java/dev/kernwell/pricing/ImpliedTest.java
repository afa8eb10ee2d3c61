package dev.kernwell.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Pricers.class)
record ImpliedTest(Pricers engine) {
  private static final Option PUT =
      Option.americanPut().spot(90).strike(100).years(1).rate(0.05).build();

  @ParameterizedTest
  @CsvSource({
    "european, DOUBLE, 1e-12",
    "american, DOUBLE, 2e-6",
    "american, SINGLE, 5e-6",
    "dividends, DOUBLE, 4e-5"
  })
  void referencePricesGiveBackTheirVolatilities(String file, Precision precision, double error) {
    Reference reference = Reference.load(file);
    Book book = reference.book();
    ImpliedVolatilities implied =
        engine.of(Method.auto(), precision).implied(book, reference.column("ref_price"));
    double[] vegas =
        reference.header().contains("ref_vega")
            ? reference.column("ref_vega")
            : Pricers.JVM.auto().valueWithGreeks(book).greeks(Greek.VEGA);
    int checked = 0;
    for (int row = 0; row < book.size(); row++) {
      Option option = book.option(row);
      if (vegas[row] > 0.05 * option.strike()) {
        assertThat(implied.volatility(row))
            .as("%s", option)
            .isCloseTo(option.volatility(), within(error));
        checked++;
      }
    }
    assertThat(checked).isGreaterThan(book.size() / 3);
    assertThat(implied.pricesComputed())
        .isLessThanOrEqualTo(6L * (book.size() - implied.rejections().size()));
  }

  @Test
  void aReasonOutlivesTheCallersArrays() {
    double[] spots = {100, 100, 100};
    double[] quotes = {25, 5, 25};
    Book book =
        Book.builder(3)
            .type(OptionType.CALL)
            .spots(spots)
            .strikes(80)
            .years(1)
            .rates(0)
            .volatilities(0)
            .build();
    ImpliedVolatilities found = engine.auto().implied(book, quotes);
    spots[1] = 81;
    quotes[1] = 25;

    assertThat(found.rejections())
        .singleElement()
        .satisfies(
            each ->
                assertThat(each.reason()).contains("price 5 is under the option's floor of 20"));
  }

  @Test
  void aTreeInvertsItsOwnPrice() {
    for (double volatility : new double[] {0.12, 0.4, 3}) {
      double price = PlainTree.crr(PUT.toBuilder().spot(97).volatility(volatility).build(), 254);
      assertThat(
              engine
                  .of(Method.crr(254), Precision.DOUBLE)
                  .impliedVolatility(PUT.toBuilder().spot(97).build(), price))
          .isCloseTo(volatility, within(1e-6));
    }
  }

  @Test
  void aQuoteThatNoVolatilityGivesGetsAReasonAndNoNumber() {
    double[] quotes = {9, 10, 12, 100, -1, Double.NaN, 99.999};
    ImpliedVolatilities implied =
        engine.auto().implied(Book.of(Collections.nCopies(quotes.length, PUT)), quotes);

    assertThat(implied.volatility(2)).isBetween(0.2, 0.25);
    assertThat(implied.rejections()).extracting(Rejection::row).containsExactly(0, 1, 3, 4, 5, 6);
    List<String> causes =
        List.of("floor of 10", "exercise value", "cap of 100", "negative", "missing", "the limit");
    for (int i = 0; i < causes.size(); i++) {
      Rejection rejection = implied.rejections().get(i);
      assertThat(rejection.column()).isEqualTo("market_price");
      assertThat(rejection.reason()).contains(causes.get(i));
      assertThat(implied.volatility(rejection.row())).isNaN();
    }
    assertThatThrownBy(() -> engine.auto().impliedVolatility(PUT, 9))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("floor");
  }

  /** Most rows within the limits have no time value to speak of, and only those may go unsolved. */
  @Test
  void anyPriceWithTimeValueGivesAVolatilityThatRepricesIt() {
    List<Option> options = RandomOptions.list(11, 1000, RandomOptions::extremeNearTheMoney);
    Book book = Book.of(options);
    double[] prices = engine.auto().value(book).prices();
    double[] floors = pricesAt(options, _ -> 0);
    ImpliedVolatilities implied = engine.auto().implied(book, prices);
    double[] repriced = pricesAt(options, implied::volatility);
    Breaches plain = new Breaches("repricing");
    Breaches paying = new Breaches("repricing with dividends");
    int solved = 0;
    for (int row = 0; row < prices.length; row++) {
      Option o = options.get(row);
      double room = Math.min(prices[row] - floors[row], Theory.cap(o) - prices[row]);
      boolean found = !Double.isNaN(implied.volatility(row));
      if (found
          || (Theory.isConvex(o)
              && room
                  > (o.dividends().isEmpty() ? 1e-8 : 1e-7)
                      * Math.max(Theory.cap(o), o.strike()))) {
        double error = Math.abs(repriced[row] - prices[row]) / Theory.cap(o);
        (o.dividends().isEmpty() ? plain : paying).add(o, error);
      }
      solved += found ? 1 : 0;
    }
    plain.assertAtMost(1e-7);
    // The lattice's price has steps of the size of its error.
    paying.assertAtMost(2e-5);
    assertThat(solved).isGreaterThan(500).isEqualTo(prices.length - implied.rejections().size());
  }

  private static double[] pricesAt(List<Option> options, IntToDoubleFunction volatility) {
    double[] volatilities = IntStream.range(0, options.size()).mapToDouble(volatility).toArray();
    Book book = Book.of(options).toBuilder().volatilities(volatilities).build();
    return Pricers.JVM.auto().value(book).prices();
  }
}
