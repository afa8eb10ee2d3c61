package dev.kernwell.pricing.internal.engine.opencl;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.kernwell.Buffer;
import dev.kernwell.CommandQueue;
import dev.kernwell.ElementType;
import dev.kernwell.Session;
import dev.kernwell.pricing.internal.data.CarryTerms;
import dev.kernwell.pricing.internal.data.ForwardRates;
import dev.kernwell.pricing.internal.data.Rows;
import dev.kernwell.pricing.internal.data.Schedule;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * The dividends and curves of some rows on a device, and each row's span of them. What counts for a
 * row is worked out here, since single precision could not tell.
 */
final class StagedCarries {
  /** A row's span says where its dividends start and how many count, and the same of its pieces. */
  private static final int SPAN_SIZE = 4;

  private static final int PIECE_SIZE = 5;

  /** A table with room to spare finds a carry at the first try, with no branch to guess wrong. */
  private static final int ROOMY = 2048;

  private final StagedBuffer<int[]> spans;
  private final StagedBuffer<?> terms;
  private final List<double[]> parts = new ArrayList<>();
  private int count;
  private int length;

  /** Where a carry's dividends start, where its pieces start, and where it ends. */
  private record Places(int dividends, int pieces, int end) {}

  StagedCarries(Session session, ElementType<?> real) {
    spans = new StagedBuffer<>(session, ElementType.INT);
    terms = new StagedBuffer<>(session, real);
  }

  /** Forgets what was staged, and makes room for so many rows. */
  void begin(int rows) {
    count = rows;
    length = 0;
    parts.clear();
    spans.reserve((long) SPAN_SIZE * count);
  }

  /**
   * Stages a row for each expiry, from row {@code from} on, and each of their carries once. Threads
   * may stage different rows at once.
   *
   * @param place that of the first row among those that are sent
   */
  @SuppressWarnings("ReferenceEquality") // Rows share a carry by holding the same one.
  void stage(Rows rows, int from, double[] expiries, int place) {
    int[] all = new int[SPAN_SIZE * expiries.length];
    IdentityHashMap<CarryTerms, Places> known =
        new IdentityHashMap<>(Math.min(ROOMY, expiries.length));
    DoubleStream.Builder part = DoubleStream.builder();
    CarryTerms last = null;
    Places places = new Places(0, 0, 0);
    int end = 0;
    for (int i = 0; i < expiries.length; i++) {
      CarryTerms carry = rows.carry(from + i);
      if (carry != last) {
        places = known.get(carry);
        if (places == null) {
          places = append(carry, part, end);
          known.put(carry, places);
          end = places.end;
        }
        last = carry;
      }
      double expiry = expiries[i];
      all[SPAN_SIZE * i] = places.dividends;
      all[SPAN_SIZE * i + 1] = carry.fault(expiry) == null ? carry.dividends().countBy(expiry) : -1;
      all[SPAN_SIZE * i + 2] = places.pieces;
      all[SPAN_SIZE * i + 3] = carry.forwards().countUntil(expiry);
    }
    int start = add(part.build().toArray());
    for (int i = 0; i < all.length; i += 2) {
      all[i] += start;
    }
    long offset = (long) Integer.BYTES * SPAN_SIZE * place;
    MemorySegment.copy(all, 0, spans.host(), JAVA_INT, offset, all.length);
  }

  /** Returns where the part starts. */
  private synchronized int add(double[] part) {
    parts.add(part);
    length += part.length;
    return length - part.length;
  }

  /** Starts sending what was staged. */
  void upload(CommandQueue queue) {
    terms.reserve(length);
    long start = 0;
    for (double[] part : parts) {
      terms.put(start, MemorySegment.ofArray(part), 0, part.length);
      start += part.length;
    }
    spans.upload(queue, (long) SPAN_SIZE * count);
    terms.upload(queue, length);
  }

  Buffer<?> spans() {
    return spans.device();
  }

  Buffer<?> terms() {
    return terms.device();
  }

  private static Places append(CarryTerms carry, DoubleStream.Builder terms, int place) {
    Schedule coming =
        carry.dividends().fault() == null
            ? Schedule.until(carry, Double.MAX_VALUE)
            : Schedule.EMPTY;
    for (int i = 0; i < coming.count(); i++) {
      terms.add(coming.years(i)).add(coming.amount(i));
    }
    int pieces = carry.forwards().count() == 1 ? 0 : carry.forwards().count();
    for (int i = 0; i < pieces; i++) {
      ForwardRates.Piece piece = carry.forwards().piece(i);
      terms
          .add(piece.start())
          .add(piece.rate())
          .add(piece.yield())
          .add(piece.rateOffset())
          .add(piece.yieldOffset());
    }
    int firstPiece = place + 2 * coming.count();
    return new Places(place, firstPiece, firstPiece + PIECE_SIZE * pieces);
  }
}
