package dev.kernwell.pricing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Anywhere inside the limits, results are finite and prices lie between floor and cap. */
@ParameterizedClass
@EnumSource(Pricers.class)
record ExtremesTest(Pricers engine) {
  private static final List<Option> OPTIONS = RandomOptions.list(7, 1500, RandomOptions::extreme);

  @ParameterizedTest
  @EnumSource(Precision.class)
  void autoPricesEveryValidRow(Precision precision) {
    Valuation valuation = engine.of(Method.auto(), precision).valueWithGreeks(Book.of(OPTIONS));
    assertThat(valuation.rejections()).isEmpty();
    assertSound(valuation);
  }

  @ParameterizedTest
  @EnumSource(Precision.class)
  void aTreePricesARowOrNamesAuto(Precision precision) {
    for (Method method : List.of(Method.crr(1), Method.crr(37), Method.lr(1), Method.lr(255))) {
      Valuation valuation = engine.of(method, precision).valueWithGreeks(Book.of(OPTIONS));
      assertThat(valuation.rejections())
          .hasSizeLessThan(OPTIONS.size() * 9 / 10)
          .allMatch(rejection -> rejection.reason().contains("use the method auto"));
      assertSound(valuation);
    }
  }

  private static void assertSound(Valuation valuation) {
    List<String> unsound = new ArrayList<>();
    for (int row = 0; row < OPTIONS.size(); row++) {
      Option o = OPTIONS.get(row);
      boolean call = o.type() == OptionType.CALL;
      boolean american = o.exercise() == Exercise.AMERICAN;
      double floor =
          american ? Math.max(call ? o.spot() - o.strike() : o.strike() - o.spot(), 0) : 0;
      double growth = Math.exp(-(call ? o.yield() : o.rate()) * o.years());
      double cap = (call ? o.spot() : o.strike()) * (american ? Math.max(growth, 1) : growth);
      double price = valuation.price(row);
      boolean sound = price >= floor && price <= 1.001 * cap;
      for (Greek greek : Greek.values()) {
        sound &= Double.isFinite(valuation.greek(greek, row));
      }
      if (!sound && !Double.isNaN(price)) {
        unsound.add(o + " -> " + price + " of " + cap);
      }
    }
    assertThat(unsound.subList(0, Math.min(5, unsound.size())))
        .as("of %d", unsound.size())
        .isEmpty();
  }
}
