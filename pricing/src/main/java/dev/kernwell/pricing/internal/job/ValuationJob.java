package dev.kernwell.pricing.internal.job;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;

import dev.kernwell.pricing.internal.data.Contract;
import dev.kernwell.pricing.internal.data.Greeks;
import dev.kernwell.pricing.internal.data.Output;
import dev.kernwell.pricing.internal.data.RowFault;
import dev.kernwell.pricing.internal.data.Rows;
import dev.kernwell.pricing.internal.method.Router;
import dev.kernwell.pricing.internal.method.code.JobKind;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the price of each row, and any other outputs that are asked for. A rejected row gets NaN in
 * every column.
 */
public final class ValuationJob implements Job {
  private final JobKind kind;
  private final Router router;
  private final Rows rows;
  private final Set<Output> outputs;
  private final int columns;

  /** Where each output goes. It may not be there until the first results are. */
  private final Map<Output, Supplier<MemorySegment>> results;

  private final RowFaults faults;

  private ValuationJob(
      Router router, Rows rows, Map<Output, Supplier<MemorySegment>> results, RowFaults faults) {
    this.kind = results.size() == 1 ? JobKind.PRICE : JobKind.GREEKS;
    this.router = router;
    this.rows = rows;
    outputs = EnumSet.copyOf(results.keySet());
    columns = Collections.max(outputs).column() + 1;
    this.results = new EnumMap<>(results);
    this.faults = faults;
  }

  /** Returns the job that fills one column of doubles with prices. */
  public static ValuationJob prices(
      Router router, Rows rows, MemorySegment prices, RowFaults faults) {
    return new ValuationJob(router, rows, Map.of(Output.PRICE, () -> prices), faults);
  }

  /** Returns the job that fills a column for every output, in their order. */
  public static ValuationJob greeks(
      Router router, Rows rows, double[][] columns, RowFaults faults) {
    return of(
        router,
        rows,
        Stream.of(Output.values())
            .collect(Collectors.toMap(output -> output, output -> () -> columns[output.column()])),
        faults);
  }

  /** Returns the job that fills a column for each of some outputs. */
  public static ValuationJob of(
      Router router, Rows rows, Map<Output, Supplier<double[]>> columns, RowFaults faults) {
    Map<Output, Supplier<MemorySegment>> results = new EnumMap<>(Output.class);
    columns.forEach(
        (output, column) -> results.put(output, () -> MemorySegment.ofArray(column.get())));
    return new ValuationJob(router, rows, results, faults);
  }

  @Override
  public Rows rows() {
    return rows;
  }

  @Override
  public JobKind kind() {
    return kind;
  }

  @Override
  public int pricesPerRow() {
    return Greeks.markets(outputs);
  }

  /** Returns how many columns of results an engine delivers: all up to the last that is wanted. */
  public int columns() {
    return columns;
  }

  @Override
  public Set<Output> outputs() {
    return outputs;
  }

  @Override
  public void calculate(Workspace workspace, int from, int to) {
    workspace.block.load(rows, from, to);
    workspace.calculator.calculate(workspace.block, outputs);
    deliver(from, to - from, workspace.block.results());
  }

  /**
   * Takes an engine's results for {@code count} rows, and may change the block. Only a row without
   * them is looked at again, for its reason.
   */
  public void deliver(int from, int count, double[][] block) {
    if (router.single()) {
      settleSingle(from, count, block);
    }
    for (Output output : outputs) {
      if (!isFinite(block[output.column()], count)) {
        reject(from, count, block);
        break;
      }
    }
    long offset = (long) from * Double.BYTES;
    results.forEach(
        (output, result) ->
            MemorySegment.copy(
                block[output.column()], 0, result.get(), JAVA_DOUBLE_UNALIGNED, offset, count));
  }

  /** A device has seen only rounded inputs, so limits and floors are applied to the true ones. */
  private void settleSingle(int from, int count, double[][] block) {
    for (int i = 0; i < count; i++) {
      Contract contract = Contract.of(rows, from + i);
      for (double[] column : block) {
        column[i] = (float) column[i];
      }
      block[0][i] =
          router.check(contract) == null
              ? Math.max(block[0][i], contract.floorInSingle())
              : Double.NaN;
    }
  }

  private static boolean isFinite(double[] column, int count) {
    for (int i = 0; i < count; i++) {
      if (!Double.isFinite(column[i])) {
        return false;
      }
    }
    return true;
  }

  private void reject(int from, int count, double[][] block) {
    List<RowFault> rejected = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      boolean finite = true;
      for (Output output : outputs) {
        finite &= Double.isFinite(block[output.column()][i]);
      }
      if (!finite) {
        rejected.add(faults.explain(from + i, router.check(rows, from + i)));
        for (double[] column : block) {
          column[i] = Double.NaN;
        }
      }
    }
    faults.addAll(rejected);
  }
}
