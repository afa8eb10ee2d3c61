package dev.kernwell.pricing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kernwell.Device;
import dev.kernwell.pricing.engine.Engine;
import dev.kernwell.pricing.engine.Tuning;
import dev.kernwell.pricing.engine.opencl.Layout;
import dev.kernwell.pricing.engine.opencl.OpenClEngine;
import dev.kernwell.pricing.lattice.Limits;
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
          PUT.toBuilder().rate(-0.01).yield(-0.03).build(),
          PUT.toBuilder().years(0.25).dividend(0.1, 1).build());

  private static final Layout CPU = Layout.cpu(4);
  private static final Layout TEAM = new Layout(1, Tuning.TEAM_DEPTH, Tuning.TEAM, Tuning.TEAM, 1);
  private static final Offset<Double> CLOSE = within(0.01);

  /** Takes {@code auto}, {@code trees} or {@code teams}. */
  public static void main(String[] arguments) {
    for (Precision precision : Precision.values()) {
      switch (arguments[0]) {
        case "auto" -> run(Method.auto(), precision, CPU);
        case "trees" -> List.of(Method.crr(40), Method.lr(21)).forEach(m -> run(m, precision, CPU));
        default -> {
          // One kernel serves both trees, and teams are slow to simulate.
          int steps = Tuning.MIN_TEAM_STEPS;
          run(
              precision == Precision.DOUBLE ? Method.crr(steps) : Method.lr(steps),
              precision,
              TEAM);
        }
      }
    }
  }

  private static void run(Method method, Precision precision, Layout alsoOn) {
    runOnGpuLayout(method, precision);
    Limits limits = new Limits(method.scheme(), precision == Precision.SINGLE);
    try (Engine engine = new OpenClEngine(Device.best(), limits, alsoOn, "", null)) {
      double[][] prices = new double[1][BOOK.size()];
      engine.value(BOOK.rows(), 0, BOOK.size(), prices);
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
      assertClose(pricer.valueWithGreeks(BOOK).prices(), expected);
      assertThat(pricer.impliedVolatility(PUT, expected[0])).isCloseTo(PUT.volatility(), CLOSE);
      Scenarios scenarios = Scenarios.grid(new double[] {-0.1, 0}, new double[] {0});
      assertThat(pricer.risk(put, new double[] {1}, scenarios).value(1, 0))
          .isCloseTo(expected[0], CLOSE);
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
