package dev.kernwell.benchmarks.lattice;

import dev.kernwell.Device;

/** Runs the named suites, and prints each checked figure as a line of CSV. */
public final class LatticeBenchmark {
  private LatticeBenchmark() {}

  /** Takes suites from: gpu, cpu-driver, one-core, all-cores, costs. */
  public static void main(String[] suites) {
    int cores = Runtime.getRuntime().availableProcessors();
    for (String suite : suites) {
      switch (suite) {
        case "gpu" -> {
          GpuSuite.run(Device.select("gpu"));
          CostSuite.run("gpu", 1 << 20);
        }
        case "cpu-driver" -> {
          ClassicLayout.compare(Device.select("cpu"), 4096 * cores);
          CostSuite.run("cpu", 2048 * cores);
        }
        case "one-core" -> JvmSuite.oneCore();
        case "all-cores" -> JvmSuite.allCores();
        case "costs" -> CostSuite.run("java", 4096 * cores);
        default -> throw new IllegalArgumentException("There is no suite named " + suite);
      }
    }
  }
}
