package dev.kernwell.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(Pricers.class)
record RiskTest(Pricers engine) {
  private static final double[] SPOT_SHIFTS = {-0.2, 0, 0.15};
  private static final double[] VOLATILITY_SHIFTS = {-0.05, 0, 0.1};
  private static final Scenarios GRID = Scenarios.grid(SPOT_SHIFTS, VOLATILITY_SHIFTS);

  @Test
  void treeTotalsEqualThePlainTreesOfShiftedOptions() {
    List<Option> options = RandomOptions.list(1, 21, RandomOptions::ordinary);
    RiskGrid grid = risk(engine.of(Method.crr(254), Precision.DOUBLE), options, GRID);
    assertTotals(grid, options, option -> PlainTree.crr(option, 254), 1e-6);
    assertThat(grid.pnl(1, 1)).isZero();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.5})
  void timeForwardBringsExpiriesAndDividendsNearer(double years) {
    List<Option> options = RandomOptions.list(2, 37, RandomOptions::withDividends);
    RiskGrid grid = risk(engine.auto(), options, GRID.withYearsForward(years));
    // One solve serves all spots, on another grid than a single price has.
    double tolerance =
        2e-7 * options.stream().mapToDouble(o -> Math.abs(units(o)) * o.strike()).sum();
    assertTotals(
        grid, options, option -> Pricers.JVM.auto().price(later(option, years)), tolerance);
    assertThat(grid.baseValue())
        .isCloseTo(total(options, Pricers.JVM.auto()::price), within(tolerance));
  }

  /**
   * A dividend this large sends a row to the general lattice, which reads many spots from few
   * solves.
   */
  @Test
  void manySpotsOfAHardRowMeetItsOwnPrices() {
    double[] shifts = IntStream.rangeClosed(-30, 30).mapToDouble(i -> i / 100.0).toArray();
    Scenarios grid = Scenarios.grid(shifts, new double[] {0});
    double largest = 0;
    for (Option drawn : RandomOptions.list(6, 40, RandomOptions::withDividends)) {
      Option option = drawn.toBuilder().dividend(0.4 * drawn.years(), 15).build();
      RiskGrid risk = engine.auto().risk(Book.of(option), new double[] {1}, grid);
      double[] direct =
          engine
              .auto()
              .value(
                  Book.of(
                      Arrays.stream(shifts)
                          .mapToObj(
                              shift -> option.toBuilder().spot(option.spot() * (1 + shift)).build())
                          .toList()))
              .prices();
      for (int i = 0; i < shifts.length; i++) {
        largest = Math.max(largest, Math.abs(risk.value(i, 0) - direct[i]) / option.strike());
      }
      assertThat(risk.pnl(30, 0)).isZero();
    }
    // At the higher spots a single price comes from the lane lattice, so both errors count.
    assertThat(largest).isLessThan(1.2e-5);
  }

  /** On the JVM's grid for these spots, one node past the boundary is held by a hair. */
  @Test
  void pastTheExerciseBoundaryAScenarioIsWorthItsPayoff() {
    Option.Builder call =
        Option.americanCall()
            .spot(100)
            .strike(107.23646875131736)
            .years(1.3104287210750898)
            .rate(0.036933990668571545)
            .yield(0.07440242604141027)
            .volatility(0.20206469617873238);
    for (int quarter = 0; quarter < 5; quarter++) {
      call.dividend(0.30874152031248864 + 0.25 * quarter, 0.8561843416986493);
    }
    Scenarios grid = Scenarios.grid(new double[] {-0.9, 0.36, 2.09}, new double[] {0});

    RiskGrid risk = engine.auto().risk(Book.of(call.build()), new double[] {1}, grid);

    assertThat(risk.value(1, 0)).isCloseTo(136 - 107.23646875131736, within(1e-12));
  }

  @Test
  void totalsHaveTheSameBitsInAnyOrderOrParts() {
    for (Method method : List.of(Method.auto(), Method.crr(254))) {
      Pricer pricer = engine.of(method, Precision.DOUBLE);
      List<Option> options = new ArrayList<>(RandomOptions.list(3, 300, RandomOptions::ordinary));
      List<Double> whole = values(risk(pricer, options, GRID));
      Collections.shuffle(options, new Random(4));
      RiskGrid parts =
          RiskGrid.empty(GRID)
              .plus(risk(pricer, options.subList(0, 7), GRID))
              .plus(risk(pricer, options.subList(7, 300), GRID));
      assertThat(values(parts)).isEqualTo(whole);
    }
  }

  @Test
  void aRowThatFailsInOneScenarioIsLeftOutOfAll() {
    Option good = RandomOptions.ordinary(new Random(5));
    List<Option> options =
        List.of(good.toBuilder().spot(-1).build(), good, good.toBuilder().spot(9e14).build());
    RiskGrid grid = risk(engine.auto(), options, GRID);
    assertThat(values(grid)).isEqualTo(values(risk(engine.auto(), List.of(good), GRID)));
    assertThat(grid.rejections()).extracting(Rejection::row).containsExactly(0, 2);
    assertThat(grid.rejections().getLast().reason()).contains("in one of the scenarios, spot");
    assertThat(grid.plusStock(new double[] {1}, new double[] {1}).rejections()).hasSize(2);
    assertThat(grid.plus(grid).rejectedRows()).isEqualTo(4);
  }

  @Test
  void stockCountsAtItsShiftedSpot() {
    RiskGrid grid =
        risk(engine.auto(), List.of(), GRID).plusStock(new double[] {50, 10}, new double[] {4, -5});
    assertThat(grid.baseValue()).isEqualTo(150);
    assertThat(grid.pnl(0, 2)).isEqualTo(-30);
    assertThatThrownBy(() -> grid.plusStock(new double[] {Double.NaN}, new double[] {1}))
        .hasMessageContaining("spot is missing");
  }

  @Test
  void senselessGridsAreRefused() {
    assertThatThrownBy(() -> Scenarios.grid(new double[] {-20}, VOLATILITY_SHIFTS))
        .hasMessageContaining("0.05 is 5%");
    assertThatThrownBy(() -> Scenarios.grid(new double[202], new double[201]))
        .hasMessageContaining("40,401");
    assertThatThrownBy(() -> GRID.withYearsForward(-1)).hasMessageContaining("0 or more");
    assertThatThrownBy(() -> RiskGrid.empty(GRID).plus(RiskGrid.empty(GRID.withYearsForward(1))))
        .hasMessageContaining("same scenarios");
  }

  private static void assertTotals(
      RiskGrid grid, List<Option> options, ToDoubleFunction<Option> price, double tolerance) {
    for (int s = 0; s < SPOT_SHIFTS.length; s++) {
      for (int v = 0; v < VOLATILITY_SHIFTS.length; v++) {
        double factor = 1 + SPOT_SHIFTS[s];
        double addition = VOLATILITY_SHIFTS[v];
        double expected =
            total(
                options,
                o ->
                    price.applyAsDouble(
                        o.toBuilder()
                            .spot(o.spot() * factor)
                            .volatility(o.volatility() + addition)
                            .build()));
        assertThat(grid.value(s, v)).isCloseTo(expected, within(tolerance));
      }
    }
  }

  private static double total(List<Option> options, ToDoubleFunction<Option> price) {
    return options.stream().mapToDouble(o -> units(o) * price.applyAsDouble(o)).sum();
  }

  private static Option later(Option option, double years) {
    return option.toBuilder()
        .spot(option.spot() - Theory.paidBy(option, years))
        .years(Math.max(option.years() - years, 0))
        .dividends(
            option.dividends().stream()
                .map(d -> new Dividend(d.years() - years, d.amount()))
                .toList())
        .build();
  }

  /** Long and short, and tied to the option so that it follows a shuffle. */
  private static double units(Option option) {
    return option.strike() - 105;
  }

  private static RiskGrid risk(Pricer pricer, List<Option> options, Scenarios scenarios) {
    double[] units = options.stream().mapToDouble(RiskTest::units).toArray();
    return pricer.risk(Book.of(options), units, scenarios);
  }

  private static List<Double> values(RiskGrid grid) {
    return IntStream.range(0, 9).mapToObj(i -> grid.value(i / 3, i % 3)).toList();
  }
}
