package dev.kernwell.pricing.internal.engine.opencl;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.kernwell.CommandQueue;
import dev.kernwell.ElementType;
import dev.kernwell.Session;
import dev.kernwell.pricing.internal.data.Column;
import dev.kernwell.pricing.internal.data.Rows;
import dev.kernwell.pricing.internal.data.Values;
import dev.kernwell.pricing.internal.engine.Tuning;
import dev.kernwell.pricing.internal.engine.WorkerPool;
import dev.kernwell.pricing.internal.method.code.KernelText;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * Some rows on a device, laid out as {@code job.cl} reads them. They are copied unchecked: the
 * device checks its own copy, which no caller can change.
 */
final class StagedRows {
  private static final List<Column> NUMBERS = Column.of(Column.Shape.NUMBER);
  private static final List<Column> FLAGS = Column.of(Column.Shape.FLAG);

  private final StagedBuffer<?> numbers;
  private final StagedBuffer<byte[]> flags;
  private final StagedCarries carries;
  private final WorkerPool copiers;
  private int count;

  /** A bit for each number column that is not one constant, then one for the flags. */
  private int varying;

  private boolean hasCarries;

  StagedRows(Session session, ElementType<?> real, WorkerPool copiers) {
    this.copiers = copiers;
    numbers = new StagedBuffer<>(session, real);
    flags = new StagedBuffer<>(session, ElementType.BYTE);
    carries = new StagedCarries(session, real);
  }

  /** Returns the defines that tell a kernel this layout. */
  static KernelText layout() {
    KernelText text = KernelText.of().define("NUMBER_COLUMNS", NUMBERS.size());
    for (List<Column> columns : List.of(NUMBERS, FLAGS)) {
      for (Column column : columns) {
        text = text.define("COLUMN_" + column.name(), columns.indexOf(column));
      }
    }
    return text;
  }

  /** Starts sending some rows. */
  void send(CommandQueue queue, Rows rows, int from, int to) {
    count = to - from;
    hasCarries = rows.hasCarries();
    boolean flagsVary = FLAGS.stream().anyMatch(flag -> varies(rows, flag));
    byte[] flagBytes = new byte[flagsVary ? count : 1];
    boolean isShared = count >= Tuning.SHARED_COPY_ROWS;
    List<Runnable> copies = new ArrayList<>();
    long length = planNumbers(rows, from, copies);
    if (hasCarries) {
      planCarries(rows, from, isShared ? copiers.threads() : 1, copies);
    }
    flags.reserve(flagBytes.length);
    copies.add(() -> packFlags(rows, from, flagBytes));
    varying |= flagsVary ? 1 << NUMBERS.size() : 0;
    if (isShared) {
      // Chunks that were copied side by side would all reach the bus at once, and late.
      copiers.runAll(copies);
    } else {
      copies.forEach(Runnable::run);
    }
    numbers.upload(queue, length);
    flags.upload(queue, flagBytes.length);
    if (hasCarries) {
      carries.upload(queue);
    }
  }

  int count() {
    return count;
  }

  /** Returns the first of {@code JOB_PARAMETERS}, which describe the rows. */
  List<Object> arguments() {
    return List.of(
        numbers.device(),
        flags.device(),
        carries.spans(),
        carries.terms(),
        varying,
        hasCarries ? 1 : 0,
        count);
  }

  private static boolean varies(Rows rows, Column column) {
    return !(rows.get(column) instanceof Values.Constant);
  }

  /** Stages the constants, adds a copy for each other column, and returns the length of all. */
  private long planNumbers(Rows rows, int from, List<Runnable> copies) {
    varying = 0;
    for (int index = 0; index < NUMBERS.size(); index++) {
      varying |= varies(rows, NUMBERS.get(index)) ? 1 << index : 0;
    }
    long length = NUMBERS.size() + (long) Integer.bitCount(varying) * count;
    numbers.reserve(length);
    double[] constants = new double[NUMBERS.size()];
    for (int index = 0; index < NUMBERS.size(); index++) {
      Column column = NUMBERS.get(index);
      Values values = rows.get(column);
      if (!varies(rows, column)) {
        constants[index] = values.get(from);
      } else if (!hasCarries || column != Column.YEARS) {
        long place = placeOf(column);
        copies.add(() -> numbers.put(place, values.memory().orElseThrow(), from, count));
      }
    }
    numbers.put(0, MemorySegment.ofArray(constants), 0, constants.length);
    return length;
  }

  private long placeOf(Column column) {
    int before = Integer.bitCount(varying & ((1 << NUMBERS.indexOf(column)) - 1));
    return NUMBERS.size() + (long) before * count;
  }

  /** Adds the copies of the carries and the expiries, in so many parts. */
  private void planCarries(Rows rows, int from, int parts, List<Runnable> copies) {
    carries.begin(count);
    long years = placeOf(Column.YEARS);
    int size = Math.ceilDiv(count, parts);
    for (int first = 0; first < count; first += size) {
      int place = first;
      copies.addFirst(
          () -> {
            // The caller may be changing its array, so the spans and the device must see one copy.
            double[] expiries =
                rows.get(Column.YEARS).copy(from + place, from + Math.min(place + size, count));
            if (varies(rows, Column.YEARS)) {
              numbers.put(years + place, MemorySegment.ofArray(expiries), 0, expiries.length);
            }
            carries.stage(rows, from + place, expiries, place);
          });
    }
  }

  private void packFlags(Rows rows, int from, byte[] packed) {
    for (int bit = 0; bit < FLAGS.size(); bit++) {
      Values values = rows.get(FLAGS.get(bit));
      if (values instanceof Values.Flags(boolean[] set)) {
        for (int i = 0; i < packed.length; i++) {
          packed[i] |= (byte) ((set[from + i] ? 1 : 0) << bit);
        }
      } else if (values.get(from) != 0) {
        for (int i = 0; i < packed.length; i++) {
          packed[i] |= (byte) (1 << bit);
        }
      }
    }
    MemorySegment.copy(packed, 0, flags.host(), JAVA_BYTE, 0, packed.length);
  }
}
