package dev.kernwell.books;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * A block of a table's rows, with all the text in one array so that reading makes no object for a
 * cell. Blank rows are dropped. One thread fills it, and then any may read it.
 */
final class Rows {
  static final int MAX_COLUMNS = 4096;
  static final int MAX_ROW_CHARS = 1 << 20;

  private char[] chars;
  private int[] cellStarts;
  private int[] firstCells;
  private long[] lines;
  private int cells;
  private int size;

  /** The cells that a workbook stores as numbers, which no decimal mark can make ambiguous. */
  private final BitSet storedNumbers = new BitSet();

  Rows() {
    this(16, 128, 1024);
  }

  private Rows(int rows, int cells, int chars) {
    this.chars = new char[chars];
    this.cellStarts = new int[cells + 1];
    this.firstCells = new int[rows + 1];
    this.lines = new long[rows + 1];
  }

  /** Returns an empty block with room for a little more than this one holds. */
  Rows emptyOfSameSize() {
    return new Rows(size + 16, cells + 128, charCount() + charCount() / 32 + 1024);
  }

  void addCell(char[] source, int offset, int length) {
    int start = cellStarts[cells];
    if (start + length > chars.length) {
      chars = Arrays.copyOf(chars, Math.max(start + length, chars.length * 2));
    }
    if (cells + 1 == cellStarts.length) {
      cellStarts = Arrays.copyOf(cellStarts, cellStarts.length * 2);
    }
    System.arraycopy(source, offset, chars, start, length);
    cellStarts[++cells] = start + length;
  }

  void addCell(String text, boolean storedNumber) {
    storedNumbers.set(cells, storedNumber);
    addCell(text.toCharArray(), 0, text.length());
  }

  /** Tells whether the row being added has passed a limit. */
  boolean isOverLimit() {
    int first = firstCells[size];
    return cells - first > MAX_COLUMNS || cellStarts[cells] - cellStarts[first] > MAX_ROW_CHARS;
  }

  static String limits() {
    return "a row may have 4,096 columns and 1,048,576 characters";
  }

  /** Ends the row being added, and returns false if it was blank. */
  boolean endRow(long line) {
    int at = cellStarts[firstCells[size]];
    while (at < cellStarts[cells] && Text.isSpace(chars[at])) {
      at++;
    }
    if (at == cellStarts[cells]) {
      cells = firstCells[size];
      return false;
    }
    if (size + 1 == firstCells.length) {
      firstCells = Arrays.copyOf(firstCells, firstCells.length * 2);
      lines = Arrays.copyOf(lines, firstCells.length);
    }
    lines[size] = line;
    firstCells[++size] = cells;
    return true;
  }

  int size() {
    return size;
  }

  int charCount() {
    return cellStarts[cells];
  }

  int totalCells() {
    return cells;
  }

  long line(int row) {
    return lines[row];
  }

  int cellCount(int row) {
    return firstCells[row + 1] - firstCells[row];
  }

  /** Returns the text of every cell, uncopied. */
  char[] chars() {
    return chars;
  }

  /** Returns where in {@link #chars} a cell starts, which is where the one before it ends. */
  int offset(int row, int column) {
    return cellStarts[firstCells[row] + column];
  }

  boolean hasDigits(int row) {
    int end = offset(row, cellCount(row));
    for (int at = offset(row, 0); at < end; at++) {
      if (Character.isDigit(chars[at])) {
        return true;
      }
    }
    return false;
  }

  /** Tells whether the row reaches {@code column}; a negative column is one the file lacks. */
  private boolean has(int row, int column) {
    return column >= 0 && column < cellCount(row);
  }

  /** Returns a cell as it was written, or "" if there is none. */
  String text(int row, int column) {
    if (!has(row, column)) {
      return "";
    }
    int cell = firstCells[row] + column;
    return new String(chars, cellStarts[cell], cellStarts[cell + 1] - cellStarts[cell]);
  }

  List<String> texts(int row) {
    List<String> texts = new ArrayList<>();
    for (int column = 0; column < cellCount(row); column++) {
      texts.add(text(row, column));
    }
    return texts;
  }

  /** Tells whether a cell is absent, empty, or the dashes that reports print for nothing. */
  boolean isBlank(int row, int column) {
    if (has(row, column)) {
      int cell = firstCells[row] + column;
      for (int at = cellStarts[cell]; at < cellStarts[cell + 1]; at++) {
        if (chars[at] != '-' && !Text.isSpace(chars[at])) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns the first column at or after {@code from} that is not blank, or -1. */
  int firstFilled(int row, int from) {
    for (int column = from; column < cellCount(row); column++) {
      if (!isBlank(row, column)) {
        return column;
      }
    }
    return -1;
  }

  /** Tells whether a cell is exactly the lower-case ASCII {@code word}, in any letter case. */
  boolean is(int row, int column, String word) {
    if (!has(row, column)) {
      return false;
    }
    int cell = firstCells[row] + column;
    int start = cellStarts[cell];
    if (cellStarts[cell + 1] - start != word.length()) {
      return false;
    }
    for (int i = 0; i < word.length(); i++) {
      if ((chars[start + i] | 0x20) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  boolean isStoredNumber(int row, int column) {
    return has(row, column) && storedNumbers.get(firstCells[row] + column);
  }

  /** Returns the syntax of one cell in a column of the given syntax. */
  NumberSyntax syntaxOf(int row, int column, NumberSyntax syntax) {
    return isStoredNumber(row, column) ? syntax.withMark(DecimalMark.POINT) : syntax;
  }

  /** Returns a cell's number, or NaN if it holds none. */
  double number(int row, int column, NumberSyntax syntax) {
    if (!has(row, column)) {
      return Double.NaN;
    }
    int cell = firstCells[row] + column;
    return syntaxOf(row, column, syntax).parse(chars, cellStarts[cell], cellStarts[cell + 1]);
  }
}
