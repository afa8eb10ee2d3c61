package dev.kernwell.spark;

import java.io.Serializable;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Where a DataFrame keeps the inputs of one kind of job. Immutable. */
final class BookSchema implements Serializable {
  private static final long serialVersionUID = 1;

  private final EnumMap<Input, Integer> positions = new EnumMap<>(Input.class);

  /** Finds the inputs, so that a missing one fails on the driver before any task starts. */
  BookSchema(StructType schema, Set<Input> inputs) {
    for (Input input : inputs) {
      int[] found = find(schema, input.label);
      if (found.length > 1) {
        throw new IllegalArgumentException(
            "The book has %d columns named %s; drop or rename all but one"
                .formatted(found.length, input.label));
      }
      if (found.length == 1) {
        positions.put(input, found[0]);
      } else if (!input.isOptional()) {
        throw new IllegalArgumentException(
            "The book has no column %s; add it, or rename one of %s"
                .formatted(input.label, visibleNames(schema)));
      }
    }
  }

  /** By Spark's convention, a column whose name starts with an underscore is not the user's. */
  private static List<String> visibleNames(StructType schema) {
    return Arrays.stream(schema.fieldNames()).filter(name -> !name.startsWith("_")).toList();
  }

  /** Returns a book's schema followed by these columns of numbers and the error column. */
  static StructType withResults(StructType book, List<String> names) {
    StructType schema = book;
    for (String name : names) {
      schema = withUnique(schema, name, DataTypes.DoubleType);
    }
    return withUnique(schema, "error", DataTypes.StringType);
  }

  private static StructType withUnique(StructType schema, String name, DataType type) {
    return find(schema, name).length == 0
        ? schema.add(name, type)
        : withUnique(schema, "model_" + name, type);
  }

  private static int[] find(StructType schema, String name) {
    String[] names = schema.fieldNames();
    return IntStream.range(0, names.length)
        .filter(i -> names[i].strip().equalsIgnoreCase(name))
        .toArray();
  }

  boolean has(Input input) {
    return positions.containsKey(input);
  }

  /** Returns a cell, with text stripped; null if it is null, blank or in no column. */
  @Nullable Object cell(Row row, Input input) {
    Integer position = positions.get(input);
    Object cell = position == null ? null : row.get(position);
    if (cell instanceof String text) {
      return text.isBlank() ? null : text.strip();
    }
    return cell;
  }
}
