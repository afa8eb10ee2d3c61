package dev.kernwell.benchmarks;

import dev.kernwell.ElementType;
import dev.kernwell.reduce.Reduction;
import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleSupplier;

/**
 * A reduction to time, named as in {@code sum:f32:1024} or {@code exact:f64:1024:wide}. Its input
 * repeats a block of random numbers and ends with one outlier, so that the right result is quick to
 * compute for any length.
 */
final class ReduceWorkload {
  /** A prime, so that the block never lines up with a kernel's tiles. */
  private static final int PERIOD = 50_021;

  final String operation;
  final ElementType<?> type;
  final long length;
  private final double[] block;
  private final double outlier;

  ReduceWorkload(String name) {
    String[] fields = name.split(":", -1);
    operation = fields[0];
    type = fields[1].equals("f32") ? ElementType.FLOAT : ElementType.DOUBLE;
    length = Long.parseLong(fields[2]);
    outlier = operation.endsWith("min") ? -100 : 100;
    Random random = new Random(1);
    DoubleSupplier values = random::nextGaussian;
    if (operation.equals("product")) {
      values = () -> 1 + 1e-7 * random.nextGaussian();
    } else if (name.endsWith(":wide")) {
      values = () -> Math.scalb(random.nextGaussian(), random.nextInt(-1074, 990));
    }
    block = new double[PERIOD];
    for (int i = 0; i < PERIOD; i++) {
      double value = values.getAsDouble();
      block[i] = isFloat() ? (float) value : value;
    }
  }

  private boolean isFloat() {
    return type.equals(ElementType.FLOAT);
  }

  Reduction reduction() {
    return switch (operation) {
      case "sum" -> Reduction.sum(type);
      case "exact" -> Reduction.exactSum(type);
      case "product" -> Reduction.product(type);
      case "min" -> Reduction.min(type);
      case "max" -> Reduction.max(type);
      case "argmax" -> Reduction.argMax(type);
      default -> throw new IllegalArgumentException("no such operation: " + operation);
    };
  }

  /** The block that the input repeats, cut short if the input is shorter. */
  MemorySegment firstBlock() {
    return segmentOf(Arrays.copyOf(block, (int) Math.min(PERIOD, length)));
  }

  MemorySegment lastElement() {
    return segmentOf(outlier);
  }

  private MemorySegment segmentOf(double... values) {
    if (!isFloat()) {
      return MemorySegment.ofArray(values);
    }
    float[] floats = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      floats[i] = (float) values[i];
    }
    return MemorySegment.ofArray(floats);
  }

  double[] toArray() {
    double[] values = new double[Math.toIntExact(length)];
    Arrays.setAll(values, i -> i == length - 1 ? outlier : block[i % PERIOD]);
    return values;
  }

  /** Throws unless the result is right: to the bit, or within rounding for an ordinary fold. */
  void check(double result) {
    double expected =
        switch (operation) {
          case "sum", "exact" -> trueSum();
          case "product" -> product();
          case "argmax" -> (double) (length - 1);
          default -> outlier;
        };
    double tolerance =
        switch (operation) {
          case "sum" ->
              (isFloat() ? 1e-5 : 1e-13) * (Math.abs(expected) + Math.sqrt((double) length));
          case "product" -> 1e-7 * expected;
          default -> 0;
        };
    if (!(Math.abs(result - expected) <= tolerance)) {
      throw new IllegalStateException(operation + " gave " + result + ", not " + expected);
    }
  }

  private long occurrences(int index) {
    return (length - 1) / PERIOD + (index < (length - 1) % PERIOD ? 1 : 0);
  }

  private double trueSum() {
    BigDecimal total = new BigDecimal(outlier);
    for (int i = 0; i < PERIOD; i++) {
      total = total.add(new BigDecimal(block[i]).multiply(BigDecimal.valueOf(occurrences(i))));
    }
    return isFloat() ? total.floatValue() : total.doubleValue();
  }

  private double product() {
    double logarithm = 0;
    for (int i = 0; i < PERIOD; i++) {
      logarithm += Math.log(block[i]) * (double) occurrences(i);
    }
    return outlier * Math.exp(logarithm);
  }
}
