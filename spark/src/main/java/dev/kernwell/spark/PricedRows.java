package dev.kernwell.spark;

import dev.kernwell.pricing.Pricer;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A partition's rows with their results, priced a batch at a time as Spark asks for them. */
final class PricedRows implements Iterator<Row> {
  private final Iterator<Row> partition;
  private final Batch.Reader reader;
  private final Calculation calculation;
  private final StructType output;
  private final Pricer pricer;

  private @Nullable Batch batch;
  private List<double[]> results = List.of();
  private int next;

  PricedRows(
      Iterator<Row> partition,
      Batch.Reader reader,
      Calculation calculation,
      StructType output,
      Pricer pricer) {
    this.partition = partition;
    this.reader = reader;
    this.calculation = calculation;
    this.output = output;
    this.pricer = pricer;
  }

  @Override
  public boolean hasNext() {
    return batch != null || partition.hasNext();
  }

  @Override
  public Row next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    if (batch == null) {
      batch = reader.next(partition);
      results = calculation.run(pricer, batch);
      next = 0;
    }
    Row row = batch.withResults(next++, results, output);
    if (next == batch.size()) {
      batch = null;
    }
    return row;
  }
}
