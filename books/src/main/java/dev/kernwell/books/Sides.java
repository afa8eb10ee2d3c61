package dev.kernwell.books;

import java.util.Set;

/** The words that say whether a position is long or short. */
final class Sides {
  private static final Set<String> SHORT =
      Set.of(
          "s short sell sold sld sto stc selltoopen selltoclose sellshort shortsell write written"
              .split(" "));

  private static final Set<String> LONG =
      Set.of("l b long buy bought bot bto btc buytoopen buytoclose buytocover".split(" "));

  /** Some files call an option's type its side. */
  private static final Set<String> TYPES = Set.of("c", "p", "call", "put");

  /** Headers over the side in some files, and over a quantity or a button in others. */
  private static final Set<String> DOUBTFUL_HEADERS = Set.of("position", "pos", "action");

  private Sides() {}

  /**
   * Signs a quantity by a filled cell. An unknown word is a fault, since it may well mean short.
   */
  static double signed(double quantity, String cell) throws BadCell {
    String key = Text.key(cell);
    if (TYPES.contains(key)) {
      return quantity;
    }
    if (SHORT.contains(key) || (key.equals("1") && Text.plain(cell).startsWith("-"))) {
      return -Math.abs(quantity);
    }
    if (!LONG.contains(key) && !key.equals("1")) {
      throw new BadCell(Field.SIDE, Text.quote(cell) + " is not long, short, buy or sell");
    }
    if (quantity < 0) {
      throw new BadCell(
          Field.SIDE,
          Text.quote(cell) + " means long, but the quantity is negative; change one of them");
    }
    return quantity;
  }

  /** Returns the column that only its cells show to be the side, or -1. */
  static int findByCells(Heading heading, Rows sample) {
    for (int column = 0; column < heading.names().size(); column++) {
      if (DOUBTFUL_HEADERS.contains(Text.key(heading.name(column)))) {
        for (int row = 0; row < Math.min(sample.size(), Planner.SAMPLED_ROWS); row++) {
          String key = Text.key(sample.text(row, column));
          if (SHORT.contains(key) || LONG.contains(key)) {
            return column;
          }
        }
      }
    }
    return -1;
  }
}
