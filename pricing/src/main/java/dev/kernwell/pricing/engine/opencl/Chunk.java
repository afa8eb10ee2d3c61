package dev.kernwell.pricing.engine.opencl;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.kernwell.CommandQueue;
import dev.kernwell.ElementType;
import dev.kernwell.Event;
import dev.kernwell.Kernel;
import dev.kernwell.Range;
import dev.kernwell.Session;
import dev.kernwell.pricing.engine.Likeness;
import dev.kernwell.pricing.engine.Shifts;
import dev.kernwell.pricing.lattice.Contract;
import dev.kernwell.pricing.lattice.Greeks;
import dev.kernwell.pricing.lattice.Limits;
import dev.kernwell.pricing.lattice.Rows;
import dev.kernwell.pricing.lattice.Schedule;
import dev.kernwell.pricing.lattice.Scheme;
import dev.kernwell.reduce.ExactSum;
import dev.kernwell.reduce.Reduction;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Some rows on their way through a device, laid out as {@code job.cl} describes. A chunk has its
 * own queue and buffers, is used by one thread at a time, and is reused.
 */
final class Chunk {
  private static final int IS_VALID = 1;
  private static final int IS_CALL = 2;
  private static final int IS_AMERICAN = 4;
  private static final int FLAG_BITS = 3;
  private static final int YEARS_COLUMN = 2;
  private static final int UNITS_COLUMN = 6;

  private final Limits limits;
  private final ElementType<?> real;
  private final CommandQueue queue;
  private final Staged<?> columns;
  private final Staged<int[]> words;
  private final Staged<?> dividends;
  private final Staged<?> shifts;
  private final Staged<?> results;
  private int[] keys = new int[0];
  private double[] pairs = new double[0];
  private int count;

  Chunk(Session session, Limits limits) {
    this.limits = limits;
    real = limits.single() ? ElementType.FLOAT : ElementType.DOUBLE;
    queue = session.newQueue();
    columns = new Staged<>(session, real);
    words = new Staged<>(session, ElementType.INT);
    dividends = new Staged<>(session, real);
    shifts = new Staged<>(session, real);
    results = new Staged<>(session, real);
  }

  /** Sends rows as they stand now; those outside the limits will get NaN. */
  void send(Rows rows, int from, int to) {
    stage(rows, from, to, row -> limits.accept(rows, row));
    columns.upload(queue, (long) UNITS_COLUMN * count);
  }

  /** Sends the rows of a book's risk, with their units. */
  void send(Rows rows, int from, int to, double[] units, double yearsForward) {
    stage(
        rows, from, to, row -> units[row] == 0 ? null : Contract.forward(rows, row, yearsForward));
    double[] years = new double[count];
    for (int i = 0; i < count; i++) {
      years[i] = Math.max(rows.years()[from + i] - yearsForward, 0);
    }
    columns.put((long) YEARS_COLUMN * count, years, 0, count);
    columns.put((long) UNITS_COLUMN * count, units, from, count);
    columns.upload(queue, (UNITS_COLUMN + 1L) * count);
  }

  private void stage(Rows rows, int from, int to, IntFunction<@Nullable Contract> validContract) {
    count = to - from;
    columns.reserve((UNITS_COLUMN + 1L) * count);
    double[][] inputs = {
      rows.spots(), rows.strikes(), rows.years(), rows.rates(), rows.yields(), rows.volatilities()
    };
    for (int column = 0; column < inputs.length; column++) {
      columns.put((long) column * count, inputs[column], from, count);
    }
    int mostDividends = rows.dividends().start(to) - rows.dividends().start(from);
    if (keys.length < count || pairs.length < 2 * mostDividends) {
      keys = new int[count];
      pairs = new double[2 * mostDividends];
    }
    words.reserve(2L * count + 1);
    MemorySegment wordMemory = words.host();
    int paid = 0;
    for (int i = 0; i < count; i++) {
      int word = paid << FLAG_BITS;
      keys[i] = 0;
      Contract contract = validContract.apply(from + i);
      if (contract != null) {
        word |=
            IS_VALID | (contract.call() ? IS_CALL : 0) | (contract.american() ? IS_AMERICAN : 0);
        keys[i] = Likeness.key(contract, limits.scheme());
        paid = append(contract.dividends(), paid);
      }
      wordMemory.setAtIndex(JAVA_INT, i, word);
    }
    wordMemory.setAtIndex(JAVA_INT, count, paid << FLAG_BITS);
    int[] order = Likeness.order(keys, count);
    MemorySegment.copy(order, 0, wordMemory, JAVA_INT, (count + 1L) * Integer.BYTES, count);
    words.upload(queue, 2L * count + 1);
    if (paid > 0) {
      dividends.reserve(2L * paid);
      dividends.put(0, pairs, 0, 2 * paid);
      dividends.upload(queue, 2L * paid);
    }
  }

  private int append(Schedule schedule, int paid) {
    for (int i = 0; i < schedule.count(); i++) {
      pairs[2 * (paid + i)] = schedule.years(i);
      pairs[2 * (paid + i) + 1] = schedule.amount(i);
    }
    return paid + schedule.count();
  }

  /** Prices the rows sent, which begin at {@code from}, into one column or six. */
  void value(Kernel kernel, Layout layout, Rows rows, int from, double[][] out) {
    results.reserve((long) out.length * count);
    launch(kernel, layout, 0, out.length > 1 ? Greeks.MARKETS : 1).close();
    results.download(queue, (long) out.length * count);
    queue.finish();
    for (int column = 0; column < out.length; column++) {
      results.get((long) column * count, out[column], from, count);
    }
    for (int row = from; row < from + count && limits.single(); row++) {
      out[0][row] = Math.max(out[0][row], Contract.of(rows, row).floorInSingle());
    }
  }

  /** Returns the device's time for the prices of the rows sent. */
  Duration time(Kernel kernel, Layout layout) {
    results.reserve(count);
    try (Event event = launch(kernel, layout, 0, 1)) {
      event.await();
      return event.duration();
    }
  }

  /** Adds the rows sent to the totals of shifts {@code first} up to {@code end}. */
  void addTotals(Kernel kernel, Layout layout, Shifts all, int first, int end, ExactSum[] totals) {
    double[] moves = new double[2 * (end - first)];
    for (int i = first; i < end; i++) {
      moves[2 * (i - first)] = all.spotFactors()[i];
      moves[2 * (i - first) + 1] = all.volatilityShifts()[i];
    }
    shifts.reserve(moves.length);
    shifts.put(0, moves, 0, moves.length);
    shifts.upload(queue, moves.length);
    results.deviceFor((long) (end - first) * count);
    launch(kernel, layout, end - first, 1).close();
    queue.finish();
    Reduction sum = Reduction.exactSum(real);
    for (int i = first; i < end; i++) {
      long start = (long) (i - first) * count;
      totals[i].add(sum.withRange(start, count).partial(results.device()).exactSum());
    }
  }

  private Event launch(Kernel kernel, Layout layout, int shiftCount, int markets) {
    List<Object> arguments =
        new ArrayList<>(
            List.of(
                columns.device(),
                words.device(),
                dividends.device(),
                shifts.device(),
                results.device(),
                count,
                shiftCount,
                markets));
    long items = (long) count * Math.max(roundUp(shiftCount, layout.lanes()), 1);
    if (limits.scheme().isTree()) {
      arguments.add(limits.scheme().steps());
      arguments.add(limits.scheme().kind() == Scheme.Kind.LR ? 1 : 0);
      arguments.add(limits.scheme().rollsBackEuropeans() ? 1 : 0);
      items = Math.ceilDiv(items, layout.lanes()) * layout.team();
    }
    int group =
        layout.team() > 1 ? layout.team() : Math.min(layout.group(), kernel.maxWorkGroupSize());
    return queue.launch(
        kernel, Range.of(roundUp(items, group)).withLocal(group), arguments.toArray());
  }

  private static long roundUp(long value, int multiple) {
    return Math.ceilDiv(value, multiple) * multiple;
  }
}
