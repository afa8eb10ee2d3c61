package dev.kernwell.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kernwell.Device;
import dev.kernwell.pricing.internal.data.Greeks;
import dev.kernwell.pricing.internal.engine.Engine;
import dev.kernwell.pricing.internal.engine.opencl.BuildSettings;
import dev.kernwell.pricing.internal.engine.opencl.OpenClEngine;
import dev.kernwell.pricing.internal.job.RowFaults;
import dev.kernwell.pricing.internal.job.ValuationJob;
import dev.kernwell.pricing.internal.method.Router;
import java.util.List;
import org.assertj.core.data.Offset;

/** Runs the pricer's kernels. It is in this package to ask for a CPU's layout on any device. */
public final class PricingKernels {
  private static final Option PUT =
      Option.americanPut().spot(36).strike(40).years(1).rate(0.06).volatility(0.2).build();

  /** A row for each path through the kernels. Trees reject the last. */
  private static final Book BOOK =
      Book.of(
          PUT,
          Option.americanCall()
              .spot(44)
              .strike(40)
              .years(2)
              .rate(0.02)
              .yield(0.05)
              .volatility(0.4)
              .build(),
          Option.europeanCall().spot(40).strike(42).years(1).rate(0.03).volatility(0.3).build(),
          PUT.toBuilder().years(0).build(),
          // The two finer tiers of the boundary method, and the put that is as good as perpetual.
          PUT.toBuilder().years(10).build(),
          PUT.toBuilder().years(4).volatility(1).build(),
          PUT.toBuilder().spot(40).rate(0.5).volatility(0.05).build(),
          PUT.toBuilder().rate(-0.01).yield(-0.03).build(),
          PUT.toBuilder().years(0.25).dividend(0.1, 1).build());

  private static final int CPU_LANES = 4;
  private static final int TEAM_STEPS = 200;
  private static final Offset<Double> CLOSE = within(0.01);

  /** Takes {@code auto}, {@code trees} or {@code teams}. */
  public static void main(String[] arguments) {
    for (Precision precision : Precision.values()) {
      switch (arguments[0]) {
        case "auto" -> run(Method.auto(), precision);
        case "trees" -> List.of(Method.crr(40), Method.lr(21)).forEach(m -> run(m, precision));
        default -> {
          // One kernel serves both trees, and teams are slow to simulate.
          runOnGpuLayout(
              precision == Precision.DOUBLE ? Method.crr(TEAM_STEPS) : Method.lr(TEAM_STEPS),
              precision);
        }
      }
    }
  }

  private static void run(Method method, Precision precision) {
    runOnGpuLayout(method, precision);
    if (precision == Precision.SINGLE && method.equals(Method.auto())) {
      return; // Oclgrind keeps constants in double, so it cannot mix them with vectors of floats.
    }
    Router router = method.router(precision);
    try (Engine engine = new OpenClEngine(Device.best(), router, CPU_LANES, BuildSettings.PLAIN)) {
      double[][] prices = new double[Greeks.COLUMNS][BOOK.size()];
      RowFaults faults = new RowFaults(engine.name());
      engine.run(ValuationJob.greeks(router, BOOK.rows(), prices, faults), 0, BOOK.size());
      assertClose(prices[0], expected(method));
    }
  }

  private static void runOnGpuLayout(Method method, Precision precision) {
    Book put = Book.of(PUT);
    double[] expected = expected(method);
    try (Pricer pricer =
        Pricer.builder()
            .device(Device.best().selector())
            .method(method)
            .precision(precision)
            .open()) {
      // Buffers only grow, so the job that needs the least room goes first.
      assertClose(pricer.value(put, List.of(Greek.DELTA)).prices(), new double[] {expected[0]});
      assertClose(pricer.valueWithGreeks(BOOK).prices(), expected);
      assertThat(pricer.impliedVolatility(PUT, expected[0])).isCloseTo(PUT.volatility(), CLOSE);
      Scenarios scenarios = Scenarios.grid(new double[] {-0.1, 0}, new double[] {0});
      assertThat(pricer.risk(put, new double[] {1}, scenarios).value(1, 0))
          .isCloseTo(expected[0], CLOSE);
      if (method.equals(Method.auto())) {
        revalueTwoUnderlyings(pricer, expected);
      }
    }
  }

  /** Each has its own moves, of the spot alone and then of the volatility too. */
  private static void revalueTwoUnderlyings(Pricer pricer, double[] expected) {
    int paying = BOOK.size() - 1;
    Portfolio both =
        Portfolio.builder().option("A", PUT, 1).option("B", BOOK.option(paying), 1).build();
    for (double volatility : new double[] {0, 0.05}) {
      ScenarioSet set =
          ScenarioSet.builder()
              .move("up", "A", new Move(0.1, volatility, 0))
              .move("down", "B", new Move(-0.1, volatility, 0))
              .build();
      ScenarioValues values = pricer.risk(both, set);
      assertThat(values.value(1, "A")).isCloseTo(expected[0], CLOSE);
      assertThat(values.value(0, "B")).isCloseTo(expected[paying], CLOSE);
    }
  }

  private static double[] expected(Method method) {
    try (Pricer jvm = Pricer.builder().device("java").method(method).open()) {
      return jvm.value(BOOK).prices();
    }
  }

  private static void assertClose(double[] actual, double[] expected) {
    for (int row = 0; row < expected.length; row++) {
      assertThat(actual[row]).as("row %d", row).isCloseTo(expected[row], CLOSE);
    }
  }
}
