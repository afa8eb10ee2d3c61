package dev.kernwell.books;

import java.util.ArrayList;
import java.util.List;

/**
 * The top of a table.
 *
 * @param file the file's name, for messages
 * @param separator the character between cells; a tab for a single column
 * @param names the header's cells as written, without empty ones at the end
 * @param above the row above the header, which may name groups of columns
 */
record Heading(String file, char separator, List<String> names, List<String> above) {
  /** The separator of a sheet, which has none. */
  static final char WORKBOOK = 0;

  /** The name of the one-row table that holds the values given for missing columns. */
  static final String FLAGS = "the flags";

  boolean isFlags() {
    return file.equals(FLAGS) && names.stream().allMatch(name -> name.startsWith("--"));
  }

  /** Tells whether a row may be shorter than the header: a sheet stores no empty cells. */
  boolean omitsEmptyCells() {
    return separator == WORKBOOK;
  }

  /** Returns the columns with this name in any letter case, or the one at a position like "#3". */
  List<Integer> find(String name) {
    List<Integer> exact = new ArrayList<>();
    List<Integer> similar = new ArrayList<>();
    String key = Text.key(name);
    for (int column = 0; column < names.size(); column++) {
      String header = Text.plain(names.get(column));
      if (header.equals(Text.plain(name)) || name.equals("#" + (column + 1))) {
        exact.add(column);
      } else if (!key.isEmpty() && Text.key(header).equals(key)) {
        similar.add(column);
      }
    }
    return exact.isEmpty() ? similar : exact;
  }

  String name(int column) {
    String name = Text.plain(names.get(column));
    return name.isEmpty() ? "#" + (column + 1) : name;
  }

  String found() {
    return "The headers found are " + Text.quoteAll(names);
  }

  BookFormatException refuse(String message) {
    return new BookFormatException(file, message);
  }

  BookFormatException refuse(long line, int column, String message) {
    if (isFlags()) {
      return new BookFormatException(name(column), message);
    }
    return refuse("line " + line + ", column " + Text.quote(name(column)) + ": " + message);
  }
}
