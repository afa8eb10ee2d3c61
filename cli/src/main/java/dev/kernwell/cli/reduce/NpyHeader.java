package dev.kernwell.cli.reduce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.kernwell.cli.common.Messages;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The header of a NumPy {@code .npy} file, in format versions 1 to 3.
 *
 * @param size the header's own size in bytes
 * @param transposed whether the elements lie in another order than the one NumPy's indices count
 */
record NpyHeader(int size, NumberType type, ByteOrder order, long count, boolean transposed) {
  static final String MAGIC = "\u0093NUMPY";

  private static final int LONGEST_TEXT = 1 << 16;
  private static final Pattern DESCRIPTION = field("descr", "(?:['\"]([^'\"]*)['\"]|\\[)");
  private static final Pattern FORTRAN_ORDER = field("fortran_order", "(True|False)");
  private static final Pattern SHAPE = field("shape", "\\(([0-9L,\\s]*)\\)");

  private static Pattern field(String key, String value) {
    return Pattern.compile("['\"]" + key + "['\"]\\s*:\\s*" + value);
  }

  /** Reads the header and no further. The stream must start with {@link #MAGIC}. */
  static NpyHeader read(InputStream in, String name) throws IOException {
    int version = Byte.toUnsignedInt(take(in, MAGIC.length() + 2, name)[MAGIC.length()]);
    if (version < 1 || version > 3) {
      throw new IOException(name + " has .npy format version " + version + "; 1 to 3 are read");
    }
    int lengthBytes = version == 1 ? Short.BYTES : Integer.BYTES;
    int length =
        ByteBuffer.wrap(Arrays.copyOf(take(in, lengthBytes, name), Integer.BYTES))
            .order(ByteOrder.LITTLE_ENDIAN)
            .getInt();
    if (length < 0 || length > LONGEST_TEXT) {
      throw damaged(name, "length");
    }
    String text = new String(take(in, length, name), ISO_8859_1);

    String description = find(DESCRIPTION, text, name, "dtype").group(1);
    if (description == null) {
      throw new IOException(name + " holds records; save the one field that you want");
    }
    NumberType type = typeOf(description, name);
    long count = 1;
    int longAxes = 0;
    try {
      for (String axis : find(SHAPE, text, name, "shape").group(1).split("[L,\\s]+", -1)) {
        long extent = axis.isEmpty() ? 1 : Long.parseLong(axis);
        count = Math.multiplyExact(count, extent);
        longAxes += extent > 1 ? 1 : 0;
      }
      long _ = Math.multiplyExact(count, type.bytes());
    } catch (NumberFormatException | ArithmeticException tooLarge) {
      throw damaged(name, "shape");
    }
    return new NpyHeader(
        MAGIC.length() + 2 + lengthBytes + length,
        type,
        description.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
        count,
        find(FORTRAN_ORDER, text, name, "order").group(1).equals("True") && longAxes > 1);
  }

  private static NumberType typeOf(String description, String name) throws IOException {
    return switch (description.replaceFirst("^[<>=|]", "")) {
      case "f4" -> NumberType.F32;
      case "f8" -> NumberType.F64;
      case "i4" -> NumberType.I32;
      case "i8" -> NumberType.I64;
      default ->
          throw new IOException(
              name
                  + " has the unsupported dtype '"
                  + Messages.printable(description)
                  + "'; convert it with astype to float32, float64, int32 or int64");
    };
  }

  private static Matcher find(Pattern field, String text, String name, String what)
      throws IOException {
    Matcher matcher = field.matcher(text);
    if (!matcher.find()) {
      throw damaged(name, what);
    }
    return matcher;
  }

  private static byte[] take(InputStream in, int count, String name) throws IOException {
    byte[] bytes = in.readNBytes(count);
    if (bytes.length < count) {
      throw new IOException(name + " is truncated: it ends inside its .npy header");
    }
    return bytes;
  }

  private static IOException damaged(String name, String what) {
    return new IOException(name + " is damaged: its .npy header has no valid " + what);
  }
}
