package dev.kernwell.pricing.engine;

import dev.kernwell.pricing.lattice.Rows;
import dev.kernwell.reduce.ExactSum;
import dev.kernwell.split.SharedJob;
import dev.kernwell.split.Shares;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Several engines at once; a faster one takes more rows. */
public final class SharedEngine implements Engine {
  /** About a millisecond of one CPU core, and enough to time a device by. */
  private static final int SMALLEST_CHUNK = 256;

  private final List<Engine> engines;

  /** Speeds from the last job with as many prices a row, which spare small first chunks. */
  private final Map<Integer, Shares> speeds = new ConcurrentHashMap<>();

  /** Takes ownership of the engines. */
  public SharedEngine(List<Engine> engines) {
    this.engines = List.copyOf(engines);
  }

  @Override
  public String name() {
    return engines.stream().map(Engine::name).collect(Collectors.joining(" + "));
  }

  @Override
  public void value(Rows rows, int from, int to, double[][] columns) {
    share(
        to - from,
        columns.length,
        (engine, start, end) -> engine.value(rows, from + (int) start, from + (int) end, columns));
  }

  @Override
  public ExactSum[] total(Rows rows, int from, int to, double[] units, Shifts shifts) {
    ExactSum[] totals = shifts.newTotals();
    share(
        to - from,
        shifts.count(),
        (engine, start, end) ->
            Shifts.merge(
                totals, engine.total(rows, from + (int) start, from + (int) end, units, shifts)));
    return totals;
  }

  private void share(int rows, int pricesPerRow, SharedJob.Part<Engine> part) {
    SharedJob job =
        SharedJob.over(rows).withChunks(Math.ceilDiv(SMALLEST_CHUNK, pricesPerRow), Long.MAX_VALUE);
    Shares earlier = speeds.get(pricesPerRow);
    speeds.put(
        pricesPerRow, (earlier == null ? job : job.withSpeedsFrom(earlier)).run(engines, part));
  }

  @Override
  public void close() {
    engines.forEach(Engine::close);
  }
}
