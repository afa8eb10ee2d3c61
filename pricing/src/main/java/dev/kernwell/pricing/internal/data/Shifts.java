package dev.kernwell.pricing.internal.data;

import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Market moves, one for each index. They come in groups of one size. The moves of a group differ
 * only in the spot, so one solve of a row serves them all. The arrays are never changed.
 *
 * @param spotFactors what each move multiplies the spot by
 * @param volatilityShifts what it adds to the volatility, which stops at 0
 * @param rateShifts what it adds to the rate
 * @param yieldShifts what it adds to the yield; on a future, that is the rate's shift
 * @param valueFactors what it multiplies a position's value by, as a move of its currency does
 * @param reach the spots that a solve for a whole group must serve
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Shifts(
    double[] spotFactors,
    double[] volatilityShifts,
    double[] rateShifts,
    double[] yieldShifts,
    double[] valueFactors,
    int groupSize,
    SpotRange reach) {
  /** The least and the most that a spot is multiplied by. */
  public record SpotRange(double least, double most) {}

  /** Makes moves whose reach is that of their own spots. */
  public Shifts(
      double[] spotFactors,
      double[] volatilityShifts,
      double[] rateShifts,
      double[] yieldShifts,
      double[] valueFactors,
      int groupSize) {
    this(
        spotFactors,
        volatilityShifts,
        rateShifts,
        yieldShifts,
        valueFactors,
        groupSize,
        rangeOf(spotFactors));
  }

  /**
   * Gives each of some moves the reach of all. A row then has one grid in all of them, so its price
   * is exactly the same wherever its market is.
   */
  public static List<Shifts> withOneReach(List<Shifts> all) {
    SpotRange widest =
        rangeOf(
            all.stream()
                .flatMapToDouble(own -> DoubleStream.of(own.reach.least, own.reach.most))
                .toArray());
    return all.stream()
        .map(
            own ->
                new Shifts(
                    own.spotFactors,
                    own.volatilityShifts,
                    own.rateShifts,
                    own.yieldShifts,
                    own.valueFactors,
                    own.groupSize,
                    widest))
        .toList();
  }

  private static SpotRange rangeOf(double[] factors) {
    double[] ends = extremes(factors);
    return new SpotRange(ends[0], ends[ends.length - 1]);
  }

  /** Returns the number of moves. */
  public int count() {
    return spotFactors.length;
  }

  /** Returns the number of groups. */
  public int groupCount() {
    return count() / groupSize;
  }

  /** Returns the arrays, in the order of {@code job.cl}. */
  public List<double[]> columns() {
    return List.of(spotFactors, volatilityShifts, rateShifts, yieldShifts, valueFactors);
  }

  /** Returns a contract under one move. */
  public Contract apply(Contract c, int index) {
    // A negative volatility is kept, for the limits to refuse.
    double volatility =
        c.volatility() < 0 ? c.volatility() : Math.max(c.volatility() + volatilityShifts[index], 0);
    return new Contract(
        c.call(),
        c.american(),
        c.spot() * spotFactors[index],
        c.strike(),
        c.years(),
        c.rate() + rateShifts[index],
        c.yield() + yieldShifts[index],
        volatility,
        c.dividends());
  }

  /** Returns every mix of the extreme shifts, for {@link #firstFault}. */
  public Shifts corners() {
    double[][] ends =
        Stream.of(spotFactors, volatilityShifts, rateShifts, yieldShifts)
            .map(Shifts::extremes)
            .toArray(double[][]::new);
    int count = Stream.of(ends).mapToInt(each -> each.length).reduce(1, (a, b) -> a * b);
    double[][] mixes = new double[ends.length][count];
    for (int mix = 0; mix < count; mix++) {
      int rest = mix;
      for (int kind = 0; kind < ends.length; kind++) {
        mixes[kind][mix] = ends[kind][rest % ends[kind].length];
        rest /= ends[kind].length;
      }
    }
    return new Shifts(mixes[0], mixes[1], mixes[2], mixes[3], mixes[0], 1);
  }

  /**
   * Returns a contract's first fault under these moves. One that has none at their corners has none
   * at all, which spares trying every move.
   */
  public @Nullable Fault firstFault(
      Contract contract, Shifts corners, Function<Contract, @Nullable Fault> check) {
    return corners.firstFault(contract, check) == null ? null : firstFault(contract, check);
  }

  private @Nullable Fault firstFault(Contract contract, Function<Contract, @Nullable Fault> check) {
    Fault fault = null;
    for (int index = 0; index < count() && fault == null; index++) {
      fault = check.apply(apply(contract, index));
    }
    return fault;
  }

  private static double[] extremes(double[] values) {
    double least = values[0];
    double most = values[0];
    for (double value : values) {
      least = value < least ? value : least;
      most = value > most ? value : most;
    }
    return least == most ? new double[] {least} : new double[] {least, most};
  }
}
