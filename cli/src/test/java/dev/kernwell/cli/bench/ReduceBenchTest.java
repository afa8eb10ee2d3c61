package dev.kernwell.cli.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.kernwell.cli.Cli;
import dev.kernwell.cli.reduce.NumberType;
import dev.kernwell.cli.reduce.ReduceOperation;
import dev.kernwell.reduce.Reduction;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReduceBenchTest {
  private static final String DEVICE = "--device=gpu,cpu";

  private static Cli.Result bench(Object... arguments) {
    return Cli.run(
        Stream.concat(
                Stream.of("bench", "reduce", "--type=f64", "-x", 300_001, "-e"),
                Arrays.stream(arguments))
            .toArray());
  }

  @Test
  void theCheckAcceptsEveryRightResultAndNoWrongOne() {
    for (ReduceOperation operation : ReduceOperation.values()) {
      for (NumberType type : NumberType.values()) {
        ReduceBenchData data = new ReduceBenchData(operation, type, 4097);
        MemorySegment numbers = Arena.ofAuto().allocate(data.bytes());
        data.fill(numbers, 0);
        Reduction reduction = operation.on(type, false);
        Number right = reduction.partialInJava(numbers).value();
        Number ofThree = reduction.withRange(0, 3).partialInJava(numbers).value();
        assertThat(data.areRight(List.of(right), false)).as("%s", reduction).isTrue();
        assertThat(data.areRight(List.of(right, ofThree), false)).as("%s", reduction).isFalse();
      }
    }
  }

  @Test
  void anExactSumIsTheSameHoweverItIsShared() {
    List<JsonObject> reports =
        Stream.of("--device=java", DEVICE, "--device=all", "--device=cpu --split=equally=1")
            .map(where -> bench((Object[]) ("--exact --json -i 3 " + where).split(" ")))
            .map(result -> JsonParser.parseString(result.out()).getAsJsonObject())
            .toList();
    assertThat(reports)
        .allSatisfy(
            report -> {
              assertThat(report.get("passed").getAsBoolean()).isTrue();
              assertThat(report.get("result")).isEqualTo(reports.getFirst().get("result"));
            });
  }

  @Test
  void aDumpedProgramLoadsOnlyForItsOwnReduction(@TempDir Path folder) {
    Path saved = folder.resolve("sum.bin");
    assertThat(bench(DEVICE, "-q", "--dump", saved).out().strip()).isEqualTo("Passed!");
    assertThat(bench(DEVICE, "-q", "--load", saved).out().strip()).isEqualTo("Passed!");
    Cli.Result other = bench(DEVICE, "--operation=max", "--load", saved);
    assertThat(other.err()).contains("max of double");
    assertThat(other.exitCode()).isEqualTo(2);
    assertThat(bench("--device=java", "--load", saved).exitCode()).isEqualTo(3);
  }

  @Test
  void flagsReachTheCompiler(@TempDir Path folder) throws IOException {
    Path flags = Files.writeString(folder.resolve("flags"), "-DPRODUCT");
    Cli.Result result = bench(DEVICE, "-q", "--flags", flags);
    assertThat(result.out().strip()).isEqualTo("Failed");
    assertThat(result.exitCode()).isEqualTo(1);
  }
}
