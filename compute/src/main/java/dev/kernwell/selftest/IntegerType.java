package dev.kernwell.selftest;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/** The integer types of OpenCL C, in the order of the kernels' sections. */
enum IntegerType {
  CHAR(8, true),
  UCHAR(8, false),
  SHORT(16, true),
  USHORT(16, false),
  INT(32, true),
  UINT(32, false),
  LONG(64, true),
  ULONG(64, false);

  final int bits;
  final boolean signed;

  IntegerType(int bits, boolean signed) {
    this.bits = bits;
    this.signed = signed;
  }

  BigInteger saturate(BigInteger value) {
    BigInteger limit = ONE.shiftLeft(signed ? bits - 1 : bits);
    return value.min(limit.subtract(ONE)).max(signed ? limit.negate() : BigInteger.ZERO);
  }

  /** The value's low bits, as an unsigned number. */
  BigInteger pattern(BigInteger value) {
    return value.mod(ONE.shiftLeft(bits));
  }

  BigInteger wrap(BigInteger value) {
    BigInteger low = pattern(value);
    return signed && low.testBit(bits - 1) ? low.subtract(ONE.shiftLeft(bits)) : low;
  }

  /** The same number of values for every type: its ends, shift counts, and some ordinary ones. */
  List<BigInteger> edges() {
    long top = 1L << (bits - 1);
    LongStream special =
        LongStream.of(0, 1, 2, 7, bits - 1, bits, bits + 1, -1, -2, -7, top - 1, top, top + 1);
    return LongStream.concat(special, LongStream.of(Bits.random(3)))
        .mapToObj(value -> wrap(BigInteger.valueOf(value)))
        .toList();
  }

  /** Shows a result that a kernel has widened to a long. */
  String show(long result) {
    return this == ULONG ? Long.toUnsignedString(result) : Long.toString(result);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
