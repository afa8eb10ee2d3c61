package dev.kernwell.selftest;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import dev.kernwell.ElementType;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Elements of any type as sign-extended longs, so that one check serves every type. */
final class Bits {
  private Bits() {}

  /** The same values in every run. */
  static long[] random(int count) {
    return new SplittableRandom(count).longs(count).toArray();
  }

  /** The value as an element holds it. */
  static long narrow(ElementType<?> type, long value) {
    int unused = Long.SIZE - Byte.SIZE * type.byteSize();
    return value << unused >> unused;
  }

  static <A> MemorySegment pack(ElementType<A> type, long[] values) {
    MemorySegment elements = type.segmentOf(type.newArray(values.length));
    for (int i = 0; i < values.length; i++) {
      switch (type.byteSize()) {
        case Byte.BYTES -> elements.setAtIndex(JAVA_BYTE, i, (byte) values[i]);
        case Short.BYTES -> elements.setAtIndex(JAVA_SHORT, i, (short) values[i]);
        case Integer.BYTES -> elements.setAtIndex(JAVA_INT, i, (int) values[i]);
        default -> elements.setAtIndex(JAVA_LONG, i, values[i]);
      }
    }
    return elements;
  }

  static long[] unpack(ElementType<?> type, MemorySegment elements) {
    long[] values = new long[(int) (elements.byteSize() / type.byteSize())];
    Arrays.setAll(
        values,
        i ->
            switch (type.byteSize()) {
              case Byte.BYTES -> elements.getAtIndex(JAVA_BYTE, i);
              case Short.BYTES -> elements.getAtIndex(JAVA_SHORT, i);
              case Integer.BYTES -> elements.getAtIndex(JAVA_INT, i);
              default -> elements.getAtIndex(JAVA_LONG, i);
            });
    return values;
  }
}
