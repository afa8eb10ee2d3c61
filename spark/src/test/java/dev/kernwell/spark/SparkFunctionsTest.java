package dev.kernwell.spark;

import static dev.kernwell.spark.SparkFunctions.exactSum;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class SparkFunctionsTest extends OnSpark {
  @Test
  void anyPartitioningGivesTheCorrectlyRoundedSum() {
    Random random = new Random(1);
    List<Double> values =
        Stream.generate(() -> Math.scalb(random.nextGaussian(), random.nextInt(-200, 200)))
            .limit(1000)
            .flatMap(value -> Stream.of(value, random.nextDouble(), -value))
            .toList();
    double expected =
        values.stream().map(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add).doubleValue();
    Dataset<Double> column = spark.createDataset(values, Encoders.DOUBLE());

    for (int partitions : new int[] {1, 3, 16}) {
      assertThat(column.repartition(partitions).agg(exactSum(col("value"))).head().getDouble(0))
          .isEqualTo(expected);
    }
  }

  @Test
  void inSqlItGroupsCastsAndSkipsNulls() {
    spark.udf().register("exact_sum", exactSum());
    frame("k int, v float", row(1, 1e30f), row(1, 1f), row(1, null), row(1, -1e30f), row(2, null))
        .createOrReplaceTempView("t");

    assertThat(spark.sql("select k, exact_sum(v) from t group by k order by k").collectAsList())
        .extracting(Row::toString)
        .containsExactly("[1,1.0]", "[2,null]");
  }
}
