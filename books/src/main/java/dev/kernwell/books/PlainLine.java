package dev.kernwell.books;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/**
 * Builds a line of CSV whose cells need no quoting, as nearly all do. Going through a string for
 * each cell is much slower, and makes garbage. For one thread.
 */
final class PlainLine {
  private static final NumberSyntax NUMBER =
      new NumberSyntax(DecimalMark.POINT, NumberSyntax.Scale.RATE);

  private byte[] bytes = new byte[256];
  private int length;

  /** Starts with a row's first {@code width} cells, or returns false if one is not plain. */
  boolean start(Rows rows, int row, int width) {
    if (rows.cellCount(row) < width) {
      return false;
    }
    length = 0;
    int from = rows.offset(row, 0);
    reserve(rows.offset(row, width) - from + width);
    for (int column = 0; column < width; column++) {
      int to = rows.offset(row, column + 1);
      boolean harmless =
          from == to
              || switch (rows.chars()[from]) {
                case '=', '@', '+', ' ', '#' -> false;
                case '-' -> !Double.isNaN(NUMBER.parse(rows.chars(), from, to));
                default -> true;
              };
      if (!harmless || !addAscii(rows.chars(), from, to)) {
        return false;
      }
      from = to;
    }
    return true;
  }

  private boolean addAscii(char[] chars, int from, int to) {
    int end = length;
    for (int at = from; at < to; at++) {
      char c = chars[at];
      if (c < ' ' || c > '~' || c == ',' || c == '"') {
        return false;
      }
      bytes[end++] = (byte) c;
    }
    bytes[end] = ',';
    length = end + 1;
    return true;
  }

  /** Adds a cell that is known to be plain. */
  void add(String cell) {
    reserve(cell.length() + 1);
    for (int at = 0; at < cell.length(); at++) {
      bytes[length + at] = (byte) cell.charAt(at);
    }
    length += cell.length();
    bytes[length++] = ',';
  }

  /** Writes the line with an empty last cell. */
  void writeTo(ByteArrayOutputStream out) {
    reserve(1);
    bytes[length] = '\n';
    out.write(bytes, 0, length + 1);
  }

  private void reserve(int more) {
    if (length + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * (length + more));
    }
  }
}
