package dev.kernwell.benchmarks.lattice;

import dev.kernwell.pricing.Book;
import dev.kernwell.pricing.Method;
import dev.kernwell.pricing.Pricer;
import dev.kernwell.pricing.lattice.Rows;
import java.util.Arrays;

/** The JVM engine on one core, beside the plain loop, and on all cores. */
final class JvmSuite {
  private static final int STEPS = 256;
  private static final int ROWS_PER_THREAD = 1 << 14;

  private JvmSuite() {}

  static void oneCore() {
    Rows few = Workloads.puts(512);
    double[] prices = new double[few.size()];
    double plain =
        few.size()
            / Figures.seconds(() -> Arrays.setAll(prices, row -> PlainLoop.price(few, row, STEPS)));
    Figures.print("crr 256, plain Java loop", plain, "options/s", "one core");
    double ours = rate(Method.crr(STEPS), 1);
    Figures.print("crr 256 over the plain loop", ours / plain, "times", "one core");
    rate(Method.auto(), 1);
  }

  static void allCores() {
    int cores = Runtime.getRuntime().availableProcessors();
    for (Method method : new Method[] {Method.crr(STEPS), Method.auto()}) {
      double alone = rate(method, 1);
      for (int threads :
          Arrays.stream(new int[] {Math.ceilDiv(cores, 2), cores}).filter(n -> n > 1).toArray()) {
        double share = rate(method, threads) / alone / threads;
        Figures.print(method + ", share of linear", 100 * share, "%", threads + " threads");
      }
    }
  }

  private static double rate(Method method, int threads) {
    boolean auto = method.equals(Method.auto());
    int size = ROWS_PER_THREAD * threads;
    Rows rows = auto ? Workloads.mixed(size) : Workloads.puts(size);
    Book book = Workloads.book(rows);
    try (Pricer pricer = Pricer.builder().device("java").threads(threads).method(method).open()) {
      double rate = size / Figures.seconds(() -> pricer.value(book));
      if (auto) {
        Figures.checkAuto(rows, pricer.value(book).prices());
      } else {
        Figures.checkTree(rows, pricer.value(book).prices(), STEPS, 1e-11);
      }
      Figures.print(method.toString(), rate, "options/s", pricer.engine());
      return rate;
    }
  }
}
