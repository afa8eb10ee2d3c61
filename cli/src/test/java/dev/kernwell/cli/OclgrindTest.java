package dev.kernwell.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.kernwell.Buffer;
import dev.kernwell.DeviceSpeed;
import dev.kernwell.Range;
import dev.kernwell.Session;
import dev.kernwell.algorithms.AlgorithmKernels;
import dev.kernwell.pricing.PricingKernels;
import dev.kernwell.reduce.ReductionKernels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs every kernel that Kernwell ships under Oclgrind, which finds races and stray accesses. */
class OclgrindTest {
  /** Lines of standard error that are not findings. */
  private static final String NOISE = "|Picked up .*|\\d+ warnings? generated\\.";

  @TempDir Path vendors;

  @BeforeEach
  void registerOclgrind() throws IOException {
    Optional<Path> library =
        Stream.of("/usr/lib/oclgrind", "/usr/lib64", "/usr/lib", "/usr/local/lib")
            .map(folder -> Path.of(folder, "liboclgrind-rt-icd.so"))
            .filter(Files::exists)
            .findFirst();
    assumeTrue(library.isPresent(), "needs Oclgrind, which scripts/test installs");
    Files.writeString(vendors.resolve("oclgrind.icd"), library.get().toString());
  }

  @Test
  void catchesARaceAndAnOverrun() throws Exception {
    assertThat(run(FaultyKernel.class).err()).contains("data race", "Invalid write");
  }

  @Test
  void reductions() throws Exception {
    assertNoFinding(run(ReductionKernels.class));
  }

  @Test
  void algorithms() throws Exception {
    assertNoFinding(run(AlgorithmKernels.class));
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "trees", "teams"})
  void pricer(String kernels) throws Exception {
    assertNoFinding(run(PricingKernels.class, kernels));
  }

  @Test
  void benchCopyTypeProbeAndSpeed() throws Exception {
    assertNoFinding(run(SmallKernels.class));
  }

  /** Oclgrind's own built-in functions fail some checks, which is no finding about a kernel. */
  @Test
  void selfTest() throws Exception {
    String elsewhere =
        "reduce/,memory/write/,memory/read/,memory/map/,memory/pinned/,memory/copy/,event/,loop/";
    Cli.Result result = run(Main.class, "selftest", "--json", "--except", elsewhere);

    List<JsonElement> checks =
        JsonParser.parseString(result.out()).getAsJsonObject().getAsJsonArray("checks").asList();
    assertThat(checks).hasSizeGreaterThan(200);
    for (JsonObject check : checks.stream().map(JsonElement::getAsJsonObject).toList()) {
      if (check.get("status").getAsString().equals("fail")) {
        assertThat(check.get("detail").getAsString())
            .as("%s", check.get("name"))
            .matches("(?s)index \\d+: .*");
        assertThat(check.get("name").getAsString()).matches("(convert|integer|math)/.*");
      }
    }
  }

  private static void assertNoFinding(Cli.Result result) {
    assertThat(result.err().lines().filter(line -> !line.matches(NOISE)).limit(60)).isEmpty();
    assertThat(result.exitCode()).isZero();
  }

  /** Findings go to standard error, since each new context would empty a log file. */
  private Cli.Result run(Class<?> main, String... arguments) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command);
    Map<String, String> environment = builder.environment();
    environment.keySet().removeIf(name -> name.startsWith("OCL"));
    environment.put("OCL_ICD_VENDORS", vendors + "/");
    environment.put("OCLGRIND_DATA_RACES", "1");
    environment.put("KERNWELL_DEVICE", "oclgrind");
    environment.put("KERNWELL_CACHE_MAX_MB", "0");
    return Cli.finish(builder);
  }

  static final class FaultyKernel {
    public static void main(String[] arguments) {
      String source =
          """
          kernel void reverse(global int* v) {
            local int row[8];
            row[get_local_id(0)] = v[get_local_id(0)];
            // The barrier is missing, and the index is one too high.
            v[get_local_id(0) + 1] = row[7 - get_local_id(0)];
          }
          """;
      try (Session session = Session.open()) {
        Buffer<int[]> values = session.upload(new int[] {1, 2, 3, 4, 5, 6, 7, 8});
        session.build(source).kernel("reverse").launch(Range.of(8).withLocal(8), values);
      }
    }
  }

  static final class SmallKernels {
    public static void main(String[] arguments) throws IOException {
      String copy =
          new String(Main.class.getResourceAsStream("bench/copy.cl").readAllBytes(), UTF_8);
      // A parameter with a typedef makes the core build its probe.
      String typed = "typedef int cell; kernel void clear(global cell* v) { v[0] = 0; }";
      try (Session session = Session.open()) {
        Buffer<int[]> source = session.upload(new int[] {1, 2, 3});
        Buffer<int[]> target = session.upload(new int[3]);
        session.build(copy).kernel("copy").launch(Range.of(64), source, target, 3);
        session.build(typed).kernel("clear").launch(Range.of(1), target);
        assertThat(target.read()).containsExactly(0, 2, 3);
        assertThat(DeviceSpeed.of(session).inDouble()).isPositive();
      }
    }
  }
}
