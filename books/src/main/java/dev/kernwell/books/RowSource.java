package dev.kernwell.books;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.ToIntFunction;

/** The rows of a text file or of a sheet, from the top. */
interface RowSource extends Closeable {
  /** How many rows that are not blank are searched for the header. */
  int HEADER_SEARCH_ROWS = 100;

  /** Appends the next row that is not blank, or returns false at the end. */
  boolean readRow(Rows into) throws IOException;

  /** Returns which of the rows that are not blank is the header, from 0. */
  int headerRow();

  /** Returns the character between cells. */
  char separator();

  /** Says what kind of file this is. */
  String describe();

  /**
   * The row that looks most like a header.
   *
   * @param row its index
   * @param score how many wanted names it has
   * @param width how many of its cells are filled, which decides when no row has a wanted name
   */
  record Candidate(int row, int score, int width) {
    static final Candidate NONE = new Candidate(0, -1, 0);

    static Candidate bestOf(Rows top, ToIntFunction<List<String>> scorer) {
      Candidate best = NONE;
      for (int row = 0; row < top.size(); row++) {
        List<String> cells = top.texts(row);
        int width = 0;
        for (String cell : cells) {
          width += cell.isBlank() ? 0 : 1;
        }
        Candidate candidate = new Candidate(row, scorer.applyAsInt(cells), width);
        best = candidate.beats(best) ? candidate : best;
        if (best.score >= 6 && row >= best.row + 2) {
          break; // No title has so many names, and the search is slow in a cold JVM.
        }
      }
      return best;
    }

    boolean beats(Candidate other) {
      return score > other.score || (score == other.score && score <= 1 && width > other.width);
    }
  }
}
