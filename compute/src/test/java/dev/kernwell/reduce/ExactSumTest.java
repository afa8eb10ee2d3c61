package dev.kernwell.reduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ExactSumTest {
  private static final double MAX = Double.MAX_VALUE;
  private static final double INFINITY = Double.POSITIVE_INFINITY;

  private static double[] terms(long seed, int count, int exponents) {
    Random random = new Random(seed);
    int lowest = random.nextInt(2048 - exponents);
    double[] terms = new double[count];
    for (int i = 0; i < count; i++) {
      long exponent = lowest + random.nextInt(exponents);
      terms[i] = Double.longBitsToDouble(random.nextLong() & ~(0x7FFL << 52) | exponent << 52);
    }
    return terms;
  }

  @Property(tries = 300, seed = "1")
  void roundsTheTrueSumOnce(
      @ForAll long seed,
      @ForAll @IntRange(max = 60) int count,
      @ForAll @IntRange(min = 1, max = 2047) int exponents) {
    double[] terms = terms(seed, count, exponents);
    BigDecimal expected =
        Arrays.stream(terms).mapToObj(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add);
    ExactSum sum = ExactSum.of(terms);
    assertThat(sum.bigDecimalValue()).isEqualByComparingTo(expected);
    assertThat((Object) sum.doubleValue()).isEqualTo(Double.parseDouble(expected.toString()));
    assertThat((Object) sum.floatValue()).isEqualTo(Float.parseFloat(expected.toString()));
  }

  @Property(tries = 100, seed = "2")
  void partsMergeToTheWholeThroughTheirBytes(
      @ForAll long seed, @ForAll @IntRange(max = 5000) int cut) {
    double[] terms = terms(seed, 5000, 1 + Math.floorMod(seed, 2047));
    byte[] tail = new ExactSum().add(terms, cut, terms.length).toBytes();
    ExactSum merged = ExactSum.fromBytes(tail).add(new ExactSum().add(terms, 0, cut));
    assertThat(merged).isEqualTo(ExactSum.of(terms)).hasSameHashCodeAs(ExactSum.of(terms));
  }

  @Property(tries = 60, seed = "11")
  void aLongArrayAddsAsItsTermsDoOneByOne(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 2047) int exponents) {
    double[] terms = terms(seed, 20_000, exponents);
    terms[5] = Double.MIN_VALUE;
    terms[6] = -0.0;
    Arrays.fill(terms, 10, 2000, seed < 0 ? -MAX : MAX);
    ExactSum oneByOne = new ExactSum();
    Arrays.stream(terms).forEach(oneByOne::add);
    assertThat(ExactSum.of(terms)).isEqualTo(oneByOne);
    terms[7] = -INFINITY;
    assertThat(ExactSum.of(terms).doubleValue()).isEqualTo(-INFINITY);
  }

  @Test
  void tiesGoToEvenAndAnyRemainderBreaksThem() {
    assertThat(ExactSum.of(1, 0x1p-53).doubleValue()).isEqualTo(1);
    assertThat(ExactSum.of(1, 0x1p-52, 0x1p-53).doubleValue()).isEqualTo(1 + 0x1p-51);
    assertThat(ExactSum.of(1, 0x1p-53, Double.MIN_VALUE).doubleValue()).isEqualTo(1 + 0x1p-52);
    assertThat(ExactSum.of(1, 0x1p-24, 0x1p-80).floatValue()).isEqualTo(1 + 0x1p-23f);
    assertThat(ExactSum.of(0x1p-150, 0x1p-400).floatValue()).isEqualTo(Float.MIN_VALUE);
  }

  @Test
  void onlyTheTotalCanOverflow() {
    assertThat(ExactSum.of(MAX, MAX, Double.MIN_VALUE, -MAX, -MAX).doubleValue())
        .isEqualTo(Double.MIN_VALUE);
    assertThat(ExactSum.of(MAX, 0x1p969).doubleValue()).isEqualTo(MAX);
    assertThat(ExactSum.of(MAX, 0x1p970).doubleValue()).isEqualTo(INFINITY);
  }

  @Test
  void limbsSurviveManyTermsOfOneSign() {
    double term = -Math.nextDown(4.0);
    ExactSum sum = new ExactSum();
    for (int i = 0; i < 1 << 16; i++) {
      sum.add(term);
    }
    assertThat(sum.doubleValue()).isEqualTo(term * 0x1p16);
  }

  @Test
  void specialValuesFollowIeeeAndZeroIsPositive() {
    assertThat(ExactSum.of(1, INFINITY).doubleValue()).isEqualTo(INFINITY);
    assertThat(ExactSum.of(MAX, MAX, -INFINITY).doubleValue()).isEqualTo(-INFINITY);
    assertThat(ExactSum.of(INFINITY).add(ExactSum.of(-INFINITY)).doubleValue()).isNaN();
    assertThat(ExactSum.fromBytes(ExactSum.of(Double.NaN, 1).toBytes()).floatValue()).isNaN();
    assertThat((Object) ExactSum.of(-0.0).doubleValue()).isEqualTo(0.0);
  }

  @Test
  void aSumThatOutgrowsItsRoomThrowsAndKeepsItsValue() {
    ExactSum sum = ExactSum.of(0x1p1023);
    for (int i = 0; i < 77; i++) {
      sum.add(sum);
    }
    assertThatThrownBy(() -> sum.add(sum)).isInstanceOf(ArithmeticException.class);
    assertThat(sum.bigDecimalValue()).isEqualByComparingTo(BigDecimal.TWO.pow(1100));
  }

  @Test
  void theByteFormatIsFixed() {
    // -1.5 is -3 * 2^(0x431 - 1074).
    byte[] stored = HexFormat.of().parseHex("010004310001fd");
    assertThat(ExactSum.of(-1.5).toBytes()).isEqualTo(stored);
    assertThat(ExactSum.fromBytes(stored).doubleValue()).isEqualTo(-1.5);
    for (String bad : new String[] {"", "0100043100", "020004310001fd", "0100ffff0001fd"}) {
      assertThatThrownBy(() -> ExactSum.fromBytes(HexFormat.of().parseHex(bad)))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("exact sum");
    }
  }

  @Test
  void serialisationKeepsEveryBit() throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(ExactSum.of(1e300, 1e-300));
    }
    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      assertThat(((ExactSum) in.readObject()).add(-1e300).doubleValue()).isEqualTo(1e-300);
    }
  }
}
