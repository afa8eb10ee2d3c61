package dev.kernwell.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No shortcut changes a textbook tree's value. */
@ParameterizedClass
@EnumSource(Pricers.class)
record TextbookTest(Pricers engine) {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 16, 37, 254, 1001})
  void crrEqualsThePlainTreeInBatchesOfAnySize(int steps) {
    for (int size : new int[] {1, 3, 67, 131}) {
      List<Option> options =
          RandomOptions.list(steps + size, size, RandomOptions::ordinary).stream()
              .map(o -> o.toBuilder().volatility(o.volatility() + 0.2 / steps).build())
              .toList();
      check(Method.crr(steps), options, option -> PlainTree.crr(option, steps));
      check(Method.crr(steps).rolledBack(), options, option -> PlainTree.crr(option, steps));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {37, 255, 1001})
  void lrEqualsThePlainTree(int steps) {
    List<Option> options = RandomOptions.list(steps, 131, RandomOptions::ordinary);
    check(Method.lr(steps), options, option -> PlainTree.lr(option, steps));
  }

  @Test
  void lopsidedAndWideTreesEqualThePlainTree() {
    Option put =
        Option.americanPut().spot(100).strike(100).years(2).rate(0.1).volatility(0.2).build();
    List<Option> options =
        List.of(
            put.toBuilder().volatility(0.0089).build(),
            put.toBuilder().volatility(0.009).spot(98).rate(0.01).yield(0.11).build(),
            put,
            put.toBuilder().volatility(5).build(),
            put.toBuilder().spot(1e-3).build(),
            put.toBuilder().spot(1e5).build(),
            put.toBuilder().spot(70).rate(-0.02).yield(-0.05).build(),
            Option.americanCall()
                .spot(9e3)
                .strike(100)
                .years(9)
                .rate(0.3)
                .yield(0.002)
                .volatility(2)
                .build());
    check(Method.crr(254), options, option -> PlainTree.crr(option, 254));
  }

  @Test
  void theMostStepsApproachTheReferencePrice() {
    Reference reference = Reference.load("american");
    Book book = Book.of(reference.options().subList(0, 3));
    double[] prices = engine.of(Method.crr(100_000), Precision.DOUBLE).value(book).prices();
    double[] expected = Arrays.copyOf(reference.column("ref_price"), 3);
    assertThat(Errors.perStrike(prices, expected, book).max()).isLessThan(5e-7);
    double[] onJvm = Pricers.JVM.of(Method.crr(100_000), Precision.DOUBLE).value(book).prices();
    assertThat(Errors.perStrike(prices, onJvm, book).max()).isLessThan(1e-11);
  }

  @Test
  void theClassicSampleOptionHasTheCorrectValue() {
    Option call =
        Option.europeanCall()
            .spot(17.5)
            .strike(50.5)
            .years(5.125)
            .rate(0.02)
            .volatility(0.3)
            .build();
    assertThat(engine.of(Method.crr(254).rolledBack(), Precision.SINGLE).price(call))
        .isCloseTo(0.66097, within(2e-5));
  }

  private void check(Method method, List<Option> options, ToDoubleFunction<Option> plain) {
    Book book = Book.of(options);
    double[] expected = options.stream().mapToDouble(plain).toArray();
    double[] prices = engine.of(method, Precision.DOUBLE).value(book).prices();
    assertThat(expected).doesNotContain(Double.NaN);
    assertThat(Errors.perStrike(prices, expected, book).max()).isLessThan(1e-11);
  }
}
