package dev.kernwell.reduce;

import static dev.kernwell.ElementType.DOUBLE;
import static dev.kernwell.ElementType.FLOAT;
import static dev.kernwell.ElementType.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernwell.ElementType;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Each built-in reduction, with inputs for it and its result from BigDecimal and BigInteger. */
enum Oracle {
  SUM(Reduction::sum),
  EXACT_SUM(Reduction::exactSum),
  PRODUCT(Reduction::product),
  DOT(Reduction::dot),
  MIN(Reduction::min),
  MAX(Reduction::max),
  ARG_MIN(Reduction::argMin),
  ARG_MAX(Reduction::argMax);

  /** Where a reduction runs. */
  interface Engine {
    PartialResult run(Reduction reduction, ElementType<?> type, MemorySegment... inputs);
  }

  private final Function<ElementType<?>, Reduction> factory;

  Oracle(Function<ElementType<?>, Reduction> factory) {
    this.factory = factory;
  }

  static boolean isFloating(ElementType<?> type) {
    return type == FLOAT || type == DOUBLE;
  }

  boolean takes(ElementType<?> type) {
    return this != EXACT_SUM || isFloating(type);
  }

  /** Reduces {@code count} random elements that lie at {@code from} in a longer array. */
  void check(Engine engine, ElementType<?> type, int from, int count, long seed) {
    Random random = new Random(seed);
    Number[][] inputs = new Number[this == DOT ? 2 : 1][];
    Arrays.setAll(inputs, _ -> generate(type, from + count + 3, random));
    MemorySegment[] segments =
        Arrays.stream(inputs).map(input -> segment(type, input)).toArray(MemorySegment[]::new);
    Reduction reduction = factory.apply(type).withRange(from, count);
    Supplier<Number> actual = engine.run(reduction, type, segments)::value;
    String what = reduction + " of " + count + " from " + from + ", seed " + seed;

    Number[] xs = Arrays.copyOfRange(inputs[0], from, from + count);
    Number[] ys = Arrays.copyOfRange(inputs[inputs.length - 1], from, from + count);
    if (compareTo(MIN) >= 0) {
      checkExtremum(actual, xs, from, what);
    } else {
      checkArithmetic(actual, type, arithmetic(xs, ys), what);
    }
  }

  private void checkExtremum(Supplier<Number> actual, Number[] xs, int from, String what) {
    if (xs.length == 0) {
      assertThatThrownBy(actual::get).as(what).isInstanceOf(NoSuchElementException.class);
      return;
    }
    boolean least = this == MIN || this == ARG_MIN;
    BinaryOperator<Number> pick =
        (a, b) ->
            switch (a) {
              case Float x -> (Number) (least ? Math.min(x, (Float) b) : Math.max(x, (Float) b));
              case Double x -> (Number) (least ? Math.min(x, (Double) b) : Math.max(x, (Double) b));
              default -> a.longValue() < b.longValue() == least ? a : b;
            };
    Number best = Arrays.stream(xs).reduce(pick).orElseThrow();
    Number index = (long) from + Arrays.asList(xs).indexOf(best);
    assertThat(actual.get()).as(what).isEqualTo(this == MIN || this == MAX ? best : index);
  }

  private BigDecimal arithmetic(Number[] xs, Number[] ys) {
    if (this == PRODUCT) {
      return Arrays.stream(xs).map(Oracle::exactly).reduce(BigDecimal.ONE, BigDecimal::multiply);
    }
    return IntStream.range(0, xs.length)
        .mapToObj(i -> this == DOT ? exactly(xs[i]).multiply(exactly(ys[i])) : exactly(xs[i]))
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private static void checkArithmetic(
      Supplier<Number> actual, ElementType<?> type, BigDecimal expected, String what) {
    if (type == FLOAT) {
      assertThat(actual.get()).as(what).isEqualTo(Float.parseFloat(expected.toString()));
    } else if (type == DOUBLE) {
      assertThat(actual.get()).as(what).isEqualTo(Double.parseDouble(expected.toString()));
    } else {
      BigInteger whole = expected.toBigIntegerExact();
      if (whole.bitLength() < Long.SIZE) {
        assertThat(actual.get()).as(what).isEqualTo(whole.longValue());
      } else {
        assertThatThrownBy(actual::get).as(what).isInstanceOf(ArithmeticException.class);
      }
    }
  }

  private static BigDecimal exactly(Number x) {
    return x instanceof Long whole ? BigDecimal.valueOf(whole) : new BigDecimal(x.doubleValue());
  }

  /** Ordinary floating-point folds get values that no order of operations rounds. */
  private Number[] generate(ElementType<?> type, int length, Random random) {
    int bits = 1 + random.nextInt(Byte.SIZE * type.byteSize());
    IntFunction<Number> integer = _ -> random.nextLong() >> (Long.SIZE - bits);
    IntFunction<Number> element =
        switch (this) {
          case SUM, DOT -> isFloating(type) ? _ -> random.nextInt(1, 12) : integer;
          case EXACT_SUM -> _ -> Math.scalb(random.nextGaussian(), random.nextInt(-bits, bits));
          case PRODUCT ->
              _ ->
                  random.nextInt(length) < 6
                      ? isFloating(type) ? (Number) 3 : integer.apply(0)
                      : (Number) (random.nextBoolean() ? 1 : -1);
          default -> isFloating(type) ? _ -> tiedOrSpecial(length, bits, random) : integer;
        };
    Number[] values = new Number[length];
    Arrays.setAll(values, i -> convert(type, element.apply(i)));
    return values;
  }

  private static double tiedOrSpecial(int length, int bits, Random random) {
    double[] specials = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
    if (random.nextInt(length) == 0) {
      return specials[random.nextInt(specials.length)];
    }
    return Math.rint(random.nextGaussian() * Math.scalb(1.0, bits / 2 - 6)) * Float.MIN_VALUE;
  }

  private static Number convert(ElementType<?> type, Number value) {
    if (type == FLOAT) {
      return value.floatValue();
    }
    return type == DOUBLE ? (Number) value.doubleValue() : (Number) value.longValue();
  }

  static <A> MemorySegment segment(ElementType<A> type, Number... values) {
    A array = type.newArray(values.length);
    for (int i = 0; i < values.length; i++) {
      Array.set(array, i, type == INT ? (Number) values[i].intValue() : convert(type, values[i]));
    }
    return type.segmentOf(array);
  }
}
