package dev.kernwell;

import dev.kernwell.internal.info.DeviceProperty;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;

/**
 * A primitive type that buffers hold. Java's signed types also serve OpenCL's unsigned ones.
 *
 * @param <A> the Java array of that type, such as {@code double[]}
 */
public final class ElementType<A> {
  /** OpenCL's {@code char} and {@code uchar}. */
  public static final ElementType<byte[]> BYTE =
      new ElementType<>(
          byte[].class, ValueLayout.JAVA_BYTE, "char", DeviceProperty.NATIVE_VECTOR_WIDTH_CHAR);

  /** OpenCL's {@code short} and {@code ushort}, and the bits of a {@code half}. */
  public static final ElementType<short[]> SHORT =
      new ElementType<>(
          short[].class, ValueLayout.JAVA_SHORT, "short", DeviceProperty.NATIVE_VECTOR_WIDTH_SHORT);

  /** OpenCL's {@code ushort}. */
  public static final ElementType<char[]> CHAR =
      new ElementType<>(
          char[].class, ValueLayout.JAVA_CHAR, "ushort", DeviceProperty.NATIVE_VECTOR_WIDTH_SHORT);

  /** OpenCL's {@code int} and {@code uint}. */
  public static final ElementType<int[]> INT =
      new ElementType<>(
          int[].class, ValueLayout.JAVA_INT, "int", DeviceProperty.NATIVE_VECTOR_WIDTH_INT);

  /** OpenCL's {@code long} and {@code ulong}. */
  public static final ElementType<long[]> LONG =
      new ElementType<>(
          long[].class, ValueLayout.JAVA_LONG, "long", DeviceProperty.NATIVE_VECTOR_WIDTH_LONG);

  /** OpenCL's {@code float}. */
  public static final ElementType<float[]> FLOAT =
      new ElementType<>(
          float[].class, ValueLayout.JAVA_FLOAT, "float", DeviceProperty.NATIVE_VECTOR_WIDTH_FLOAT);

  /** OpenCL's {@code double}. */
  public static final ElementType<double[]> DOUBLE =
      new ElementType<>(
          double[].class,
          ValueLayout.JAVA_DOUBLE,
          "double",
          DeviceProperty.NATIVE_VECTOR_WIDTH_DOUBLE);

  final Class<A> arrayClass;
  final DeviceProperty vectorWidth;
  private final ValueLayout layout;
  private final String openClName;

  private ElementType(
      Class<A> arrayClass, ValueLayout layout, String openClName, DeviceProperty vectorWidth) {
    this.arrayClass = arrayClass;
    this.layout = layout;
    this.openClName = openClName;
    this.vectorWidth = vectorWidth;
  }

  /** The size of one element, in bytes. */
  public int byteSize() {
    return (int) layout.byteSize();
  }

  /** The layout of one element in a {@link MemorySegment}. */
  public ValueLayout layout() {
    return layout;
  }

  /** The type's name in OpenCL C. */
  public String openClName() {
    return openClName;
  }

  /** A new array of this type, full of zeros. */
  public A newArray(int length) {
    return arrayClass.cast(Array.newInstance(arrayClass.componentType(), length));
  }

  /** A segment that shares an array's memory. */
  public MemorySegment segmentOf(A array) {
    return view(array);
  }

  MemorySegment view(Object array) {
    return switch (openClName) {
      case "char" -> MemorySegment.ofArray((byte[]) array);
      case "short" -> MemorySegment.ofArray((short[]) array);
      case "ushort" -> MemorySegment.ofArray((char[]) array);
      case "int" -> MemorySegment.ofArray((int[]) array);
      case "long" -> MemorySegment.ofArray((long[]) array);
      case "float" -> MemorySegment.ofArray((float[]) array);
      default -> MemorySegment.ofArray((double[]) array);
    };
  }

  /** One element's bytes. A floating-point type rounds; an integer type must hold the value. */
  MemorySegment element(Number value) {
    if (arrayClass == double[].class) {
      return MemorySegment.ofArray(new double[] {value.doubleValue()});
    }
    if (arrayClass == float[].class) {
      return MemorySegment.ofArray(new float[] {value.floatValue()});
    }
    long whole = value.longValue();
    int bits = Byte.SIZE * byteSize();
    boolean fits = bits == Long.SIZE || (whole >= -(1L << (bits - 1)) && whole < 1L << bits);
    if (!fits || (double) whole != value.doubleValue()) {
      throw new IllegalArgumentException("an element of type " + this + " cannot hold " + value);
    }
    return switch (bits) {
      case Byte.SIZE -> MemorySegment.ofArray(new byte[] {(byte) whole});
      case Short.SIZE -> MemorySegment.ofArray(new short[] {(short) whole});
      case Integer.SIZE -> MemorySegment.ofArray(new int[] {(int) whole});
      default -> MemorySegment.ofArray(new long[] {whole});
    };
  }

  /** The type's name in Java, such as {@code double}. */
  @Override
  public String toString() {
    return arrayClass.componentType().getName();
  }
}
