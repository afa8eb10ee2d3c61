package dev.kernwell.pricing.internal.engine.opencl;

import dev.kernwell.Buffer;
import dev.kernwell.CommandQueue;
import dev.kernwell.ElementType;
import dev.kernwell.pricing.internal.data.FixedPointSums;
import dev.kernwell.pricing.internal.data.ShiftedRows;
import dev.kernwell.pricing.internal.job.RevaluationJob;
import dev.kernwell.reduce.PartialResult;
import dev.kernwell.reduce.Reduction;
import dev.kernwell.reduce.Segments;
import java.util.List;

/**
 * Adds up on a device the values of a chunk's rows, which lie in a column for each shift. The
 * launches do not grow in number with the shifts or the ranges.
 */
record ShiftTotals(CommandQueue queue, Buffer<?> values, int rows) {
  private static final Reduction DIGIT_OF_FLOATS = digitSum(ElementType.FLOAT);
  private static final Reduction DIGIT_OF_DOUBLES = digitSum(ElementType.DOUBLE);

  /** Sums one of the digits that {@link FixedPointSums} cuts terms into. */
  private static Reduction digitSum(ElementType<?> real) {
    return Reduction.custom(ElementType.LONG)
        .input("term", real)
        .parameter("perUnit", real)
        .identity("0")
        .map(
            "convert_long_rte(term * perUnit - rint(term * perUnit * 0x1p-BITSf) * 0x1pBITSf)"
                .replace("BITS", Integer.toString(FixedPointSums.DIGIT_BITS)))
        .combine("a + b")
        .build();
  }

  /**
   * Gives a job the totals of its shifts from {@code firstShift} on, and any parts that it wants.
   */
  void deliver(RevaluationJob job, int firstShift, List<ShiftedRows> ranges) {
    List<PartialResult> totals =
        Reduction.exactSum(values.type()).on(queue).partials(Segments.ofLength(rows), values);
    for (int shift = 0; shift < totals.size(); shift++) {
      job.deliver(firstShift + shift, totals.get(shift).exactSum());
    }
    if (!job.wantsParts()) {
      return;
    }
    long[] digits = digits(totals.size(), ranges);
    int firstRange = job.rangeOf(ranges.getFirst().from());
    for (int range = 0; range < ranges.size(); range++) {
      addDigits(job.part(firstRange + range), firstShift, digits, range, ranges.size());
    }
  }

  private static void addDigits(
      FixedPointSums part, int firstShift, long[] digits, int range, int ranges) {
    int count = digits.length / FixedPointSums.DIGITS;
    synchronized (part) {
      for (int at = range, shift = firstShift; at < count; at += ranges, shift++) {
        part.add(shift, digits[at], digits[count + at], digits[2 * count + at]);
      }
    }
  }

  /** Returns the sums by digit, then by shift, then by range. */
  private long[] digits(int shifts, List<ShiftedRows> ranges) {
    int count = shifts * ranges.size();
    int[] lengths = ranges.stream().mapToInt(range -> range.to() - range.from()).toArray();
    long[] ends = new long[count + 1];
    for (int at = 0; at < count; at += lengths.length) {
      addEnds(ends, at, lengths);
    }
    boolean single = values.type().equals(ElementType.FLOAT);
    try (Buffer<long[]> offsets = queue.session().allocate(ElementType.LONG, ends.length);
        Buffer<long[]> sums =
            queue.session().allocate(ElementType.LONG, (long) FixedPointSums.DIGITS * count)) {
      queue.write(ends, offsets);
      for (int digit = 0; digit < FixedPointSums.DIGITS; digit++) {
        double perUnit = FixedPointSums.perUnit(digit);
        (single
                ? DIGIT_OF_FLOATS.withArguments((float) perUnit)
                : DIGIT_OF_DOUBLES.withArguments(perUnit))
            .on(queue)
            .applySegments(
                Segments.between(offsets), sums.slice((long) digit * count, count), values);
      }
      return queue.read(sums);
    }
  }

  private static void addEnds(long[] ends, int last, int[] lengths) {
    for (int i = 0; i < lengths.length; i++) {
      ends[last + i + 1] = ends[last + i] + lengths[i];
    }
  }
}
