package dev.kernwell.pricing.internal.job;

import dev.kernwell.pricing.internal.data.Column;
import dev.kernwell.pricing.internal.data.Contract;
import dev.kernwell.pricing.internal.data.RowFault;
import dev.kernwell.pricing.internal.data.Rows;
import java.util.AbstractList;

/**
 * Some rows whose quotes imply no volatility. A chain has many, and objects for each would cost
 * more than a GPU's searches, so they are held as columns until someone asks.
 */
final class RefusedQuotes extends AbstractList<RowFault> {
  private final int[] rows;
  private final int[] codes;
  private final Rows terms;

  /** Copies some rows of a book, each of which has a code of {@link QuoteFaults}. */
  RefusedQuotes(Rows book, int[] rows, int[] codes) {
    this.rows = rows;
    this.codes = codes;
    terms = book.select(rows);
  }

  @Override
  public int size() {
    return rows.length;
  }

  @Override
  public RowFault get(int index) {
    double quote = terms.get(Column.MARKET_PRICE).get(index);
    return new RowFault(
        rows[index], QuoteFaults.describe(codes[index], Contract.of(terms, index), quote));
  }
}
