package dev.kernwell.cli.book;

import dev.kernwell.books.BookChunk;
import dev.kernwell.pricing.Greek;
import dev.kernwell.pricing.Valuation;
import dev.kernwell.reduce.ExactSum;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The value and Greeks of a group of positions, summed exactly so that order cannot matter. */
final class Exposure {
  static final List<Greek> GREEKS = List.of(Greek.values());

  private final ExactSum value = new ExactSum();
  private final Map<Greek, ExactSum> greeks = new EnumMap<>(Greek.class);
  private final ExactSum cashDelta = new ExactSum();
  private final ExactSum cashGamma = new ExactSum();
  private long positions;

  /** Tells whether a row is a position with a value. */
  static boolean counts(BookChunk chunk, int row) {
    return chunk.kind(row) == BookChunk.Kind.OPTION || chunk.kind(row) == BookChunk.Kind.STOCK;
  }

  /** Returns what a share of a row is worth. */
  static double priceOf(BookChunk chunk, int row, Valuation valuation) {
    return chunk.kind(row) == BookChunk.Kind.STOCK ? chunk.spot(row) : valuation.price(row);
  }

  /** Adds {@code units} shares of a row that {@link #counts}. */
  void add(BookChunk chunk, int row, double units, Valuation valuation) {
    positions++;
    value.add(units * priceOf(chunk, row, valuation));
    if (!valuation.hasGreeks()) {
      return;
    }
    double spot = chunk.spot(row);
    if (chunk.kind(row) == BookChunk.Kind.STOCK) {
      sum(Greek.DELTA).add(units);
      cashDelta.add(units * spot);
      return;
    }
    for (Greek greek : GREEKS) {
      sum(greek).add(units * valuation.greek(greek, row));
    }
    cashDelta.add(units * valuation.greek(Greek.DELTA, row) * spot);
    cashGamma.add(units * valuation.greek(Greek.GAMMA, row) * spot * spot);
  }

  void add(Exposure other) {
    positions += other.positions;
    value.add(other.value);
    cashDelta.add(other.cashDelta);
    cashGamma.add(other.cashGamma);
    other.greeks.forEach((greek, total) -> sum(greek).add(total));
  }

  private ExactSum sum(Greek greek) {
    return greeks.computeIfAbsent(greek, _ -> new ExactSum());
  }

  long positions() {
    return positions;
  }

  double value() {
    return value.doubleValue();
  }

  double greek(Greek greek) {
    return sum(greek).doubleValue();
  }

  /** Returns delta times spot, which unlike delta can be added across underlyings. */
  double cashDelta() {
    return cashDelta.doubleValue();
  }

  /** Returns gamma times the square of spot. */
  double cashGamma() {
    return cashGamma.doubleValue();
  }
}
