package dev.kernwell.spark;

import dev.kernwell.pricing.Pricer;
import dev.kernwell.pricing.Scenarios;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** A Spark session for a class's tests, and the plain library to compare it with. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OnSpark {
  static final SparkPricer PRICER = SparkPricer.create();
  static final Scenarios SCENARIOS =
      Scenarios.grid(new double[] {-0.1, 0, 0.1}, new double[] {0, 0.05});

  SparkSession spark;
  Pricer library;

  SparkSession.Builder configure(SparkSession.Builder builder) throws Exception {
    return builder.master("local[2]");
  }

  @BeforeAll
  void start() throws Exception {
    library = Pricer.builder().device("java").open();
    spark =
        configure(SparkSession.builder())
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.sql.shuffle.partitions", 3)
            .getOrCreate();
  }

  @AfterAll
  void stop() {
    spark.stop();
    library.close();
  }

  Dataset<Row> frame(String columns, Object[]... rows) {
    List<Row> list = Arrays.stream(rows).map(RowFactory::create).toList();
    return spark.createDataFrame(list, StructType.fromDDL(columns));
  }

  static Object[] row(Object... cells) {
    return cells;
  }
}
