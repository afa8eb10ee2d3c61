package dev.kernwell.pricing;

import dev.kernwell.pricing.internal.data.Column;
import dev.kernwell.pricing.internal.data.Contract;
import dev.kernwell.pricing.internal.data.Fault;
import dev.kernwell.pricing.internal.data.FixedPointSums;
import dev.kernwell.pricing.internal.data.Limits;
import dev.kernwell.pricing.internal.data.RowFault;
import dev.kernwell.pricing.internal.data.Rows;
import dev.kernwell.pricing.internal.data.ShiftedRows;
import dev.kernwell.pricing.internal.data.Shifts;
import dev.kernwell.pricing.internal.data.Values;
import dev.kernwell.pricing.internal.engine.Engine;
import dev.kernwell.pricing.internal.engine.WorkerPool;
import dev.kernwell.pricing.internal.job.RevaluationJob;
import dev.kernwell.pricing.internal.job.RowFaults;
import dev.kernwell.pricing.internal.math.Elementary;
import dev.kernwell.pricing.internal.method.Router;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Prices a portfolio's options in every scenario of a set, and adds up their values. A row that has
 * no price today or in any one scenario is left out of all of them.
 */
final class Revaluation {
  /** Fewer rows than this are checked on the calling thread. */
  private static final int LEAST_CHECKED_ROWS = 1024;

  /**
   * Buckets times scenarios that are worked on at once, which bounds the memory of their shifts.
   */
  private static final int MOST_SHIFTS = 1 << 19;

  /** A bucket's rows, with its shifts in each batch of scenarios and the extremes of those. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Shifted(Bucket bucket, int[] rows, List<Shifts> shifts, List<Shifts> corners) {}

  private final Router router;
  private final Engine engine;
  private final WorkerPool workers;
  private final Portfolio portfolio;
  private final ScenarioSet set;
  private final List<ScenarioBatch> batches;
  private final Rows rows;
  private final RowFaults faults;
  private final boolean[] valid;

  Revaluation(
      Router router, Engine engine, WorkerPool workers, Portfolio portfolio, ScenarioSet set) {
    this.router = router;
    this.engine = engine;
    this.workers = workers;
    this.portfolio = portfolio;
    this.set = set;
    batches = set.batches();
    rows = portfolio.rows();
    faults = new RowFaults(engine.name());
    valid = new boolean[rows.size()];
  }

  ScenarioValues run() {
    for (int row = 0; row < valid.length; row++) {
      valid[row] = portfolio.kind(row) == Portfolio.Kind.OPTION;
    }
    check(IntStream.range(0, valid.length).toArray(), this::checkToday);
    List<Map.Entry<Bucket, int[]>> buckets =
        List.copyOf(Bucket.sort(portfolio, rows, set, row -> valid[row]).entrySet());
    // An underlying that a history lacks stops the job before any pricing.
    buckets.forEach(bucket -> set.requireSound(bucket.getKey().underlying(), Shift.SPOT));
    set.requireRoomFor(
        buckets.stream().map(bucket -> bucket.getKey().underlying()).distinct().count(),
        buckets.stream().map(bucket -> bucket.getKey().group()).distinct().count());

    ScenarioSums sums = new ScenarioSums(set);
    int atOnce = Math.max(MOST_SHIFTS / set.size(), 1);
    for (int first = 0; first < buckets.size(); first += atOnce) {
      revalue(shift(buckets.subList(first, Math.min(first + atOnce, buckets.size()))), sums);
    }
    sums.copyToToday(set.today());
    LinearPositions.addTo(sums, portfolio, faults);
    sums.count(portfolio, Rejection.of(faults));
    return new ScenarioValues(sums);
  }

  /** Rejects those of some valid rows that have a fault, which is asked for by their place. */
  private void check(int[] chosen, IntFunction<@Nullable Fault> faultAt) {
    workers.run(
        0,
        chosen.length,
        LEAST_CHECKED_ROWS,
        Integer.MAX_VALUE,
        (from, to) -> {
          List<RowFault> rejected = new ArrayList<>();
          for (int i = from; i < to; i++) {
            Fault fault = valid[chosen[i]] ? faultAt.apply(i) : null;
            if (fault != null) {
              rejected.add(new RowFault(chosen[i], fault));
              valid[chosen[i]] = false;
            }
          }
          faults.addAll(rejected);
        });
  }

  private @Nullable Fault checkToday(int row) {
    Fault fault = Limits.checkUnits(portfolio.units(row));
    return fault != null ? fault : router.check(rows, row);
  }

  /** Works out the buckets' shifts, and rejects the rows that have no price under one of them. */
  private List<Shifted> shift(List<Map.Entry<Bucket, int[]>> buckets) {
    Shifted[] all = new Shifted[buckets.size()];
    workers.run(
        0,
        all.length,
        Math.ceilDiv(LEAST_CHECKED_ROWS, set.size()),
        Integer.MAX_VALUE,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            Bucket bucket = buckets.get(i).getKey();
            List<Shifts> shifts =
                Shifts.withOneReach(
                    batches.stream().map(batch -> bucket.shifts(set, batch)).toList());
            all[i] =
                new Shifted(
                    bucket,
                    buckets.get(i).getValue(),
                    shifts,
                    shifts.stream().map(Shifts::corners).toList());
          }
        });
    Shifted[] ofRow = new Shifted[rows.size()];
    for (Shifted shifted : all) {
      for (int row : shifted.rows) {
        ofRow[row] = shifted;
      }
    }
    int[] chosen = Stream.of(all).flatMapToInt(shifted -> IntStream.of(shifted.rows)).toArray();
    Rows own = rows.select(chosen);
    for (int index = 0; index < batches.size(); index++) {
      int batch = index;
      Rows later = own.later(batches.get(batch).years());
      check(
          chosen,
          place ->
              checkInScenarios(
                  Contract.of(later, place), chosen[place], ofRow[chosen[place]], batch));
    }
    return Stream.of(all)
        .filter(shifted -> IntStream.of(shifted.rows).anyMatch(row -> valid[row]))
        .toList();
  }

  private @Nullable Fault checkInScenarios(Contract later, int row, Shifted shifted, int batch) {
    double units = shifted.bucket.hasOwnTotals(set) ? portfolio.units(row) : 0;
    Fault fault =
        shifted
            .shifts
            .get(batch)
            .firstFault(later, shifted.corners.get(batch), moved -> checkMoved(moved, units));
    return fault == null
        ? null
        : new Fault(fault.column(), "in one of the scenarios, " + fault.reason());
  }

  private @Nullable Fault checkMoved(Contract moved, double units) {
    Fault fault = router.check(moved);
    if (fault != null || units == 0) {
      return fault;
    }
    double growth =
        Elementary.exp(Math.max(0, -moved.years() * (moved.call() ? moved.yield() : moved.rate())));
    return Math.abs(units) * (moved.call() ? moved.spot() : moved.strike()) * growth
            <= FixedPointSums.MAX_TERM
        ? null
        : new Fault(Column.UNITS, "quantity times the spot or the strike may be at most 1e21");
  }

  private void revalue(List<Shifted> buckets, ScenarioSums sums) {
    if (buckets.isEmpty()) {
      return;
    }
    int[] starts = new int[buckets.size() + 1];
    Rows ordered = inOrder(buckets, starts);
    boolean apart = buckets.getFirst().bucket.hasOwnTotals(set);
    for (int index = 0; index < batches.size(); index++) {
      List<ShiftedRows> ranges = new ArrayList<>();
      for (int i = 0; i < buckets.size(); i++) {
        ranges.add(new ShiftedRows(starts[i], starts[i + 1], buckets.get(i).shifts.get(index)));
      }
      ScenarioBatch batch = batches.get(index);
      RevaluationJob job =
          new RevaluationJob(router, ordered.later(batch.years()), ranges, apart, faults);
      engine.run(job, 0, ordered.size());
      int[] shifts =
          IntStream.range(0, job.pricesPerRow()).filter(shift -> !batch.isFiller(shift)).toArray();
      int[] scenarios = IntStream.of(shifts).map(shift -> batch.scenarios()[shift]).toArray();
      for (int i = 0; i < shifts.length; i++) {
        sums.total(scenarios[i]).add(job.total(shifts[i]));
      }
      for (int i = 0; i < buckets.size(); i++) {
        for (FixedPointSums part : sums.partsOf(buckets.get(i).bucket)) {
          part.add(scenarios, job.part(i), shifts);
        }
      }
    }
  }

  /**
   * Returns the valid rows bucket by bucket, and fills in where each bucket starts. A bucket's puts
   * come before its calls, since neighbouring lanes of a device do best with like work.
   */
  private Rows inOrder(List<Shifted> buckets, int[] starts) {
    int[] order = new int[buckets.stream().mapToInt(shifted -> shifted.rows.length).sum()];
    double[] ranges = new double[order.length];
    Values calls = rows.get(Column.CALL);
    int count = 0;
    for (int i = 0; i < buckets.size(); i++) {
      IntStream.Builder later = IntStream.builder();
      for (int row : buckets.get(i).rows) {
        if (valid[row] && calls.get(row) == 0) {
          order[count++] = row;
        } else if (valid[row]) {
          later.add(row);
        }
      }
      for (int row : later.build().toArray()) {
        order[count++] = row;
      }
      starts[i + 1] = count;
      Arrays.fill(ranges, starts[i], count, i);
    }
    return rows.select(Arrays.copyOf(order, count)).with(Column.RANGE, new Values.Numbers(ranges));
  }
}
