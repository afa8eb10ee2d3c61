package dev.kernwell.reduce;

import static dev.kernwell.ElementType.DOUBLE;
import static dev.kernwell.ElementType.FLOAT;
import static dev.kernwell.ElementType.INT;
import static dev.kernwell.ElementType.LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kernwell.Buffer;
import dev.kernwell.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the kernels under Oclgrind, which reports races and accesses out of bounds. */
class ReductionRacesTest {
  @Test
  void oclgrindFindsNothing(@TempDir Path folder) throws Exception {
    Optional<Path> oclgrind =
        Stream.of("/usr/lib/oclgrind", "/usr/lib", "/usr/local/lib")
            .map(directory -> Path.of(directory, "liboclgrind-rt-icd.so"))
            .filter(Files::exists)
            .findFirst();
    assumeTrue(oclgrind.isPresent(), "needs Oclgrind");
    Files.writeString(folder.resolve("oclgrind.icd"), oclgrind.get().toString());
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Child.class.getName())
            .redirectErrorStream(true);
    builder
        .environment()
        .putAll(
            Map.of(
                "OCL_ICD_VENDORS",
                folder.toString(),
                "KERNWELL_DEVICE",
                "oclgrind",
                "OCLGRIND_DATA_RACES",
                "1",
                "OCLGRIND_LOG",
                folder.resolve("log").toString()));
    Process child = builder.start();
    String output = new String(child.getInputStream().readAllBytes());
    assertThat(child.waitFor()).as(output).isZero();
    assertThat(folder.resolve("log")).content().isEmpty();
  }

  static final class Child {
    public static void main(String[] arguments) {
      try (Session session = Session.open()) {
        Engines.force(session, new Layout(128, 300, 512, 3, 32));
        Oracle.Engine engine =
            (reduction, type, inputs) -> Engines.run(session, reduction, type, inputs);
        for (int count : List.of(2, 290, 7001)) {
          Oracle.SUM.check(engine, FLOAT, 1, count, count);
          Oracle.ARG_MAX.check(engine, DOUBLE, 1, count, count);
          Oracle.DOT.check(engine, LONG, 1, count, count);
          Oracle.PRODUCT.check(engine, INT, 1, count, count);
          Oracle.EXACT_SUM.check(engine, FLOAT, 1, count, count);
          Oracle.EXACT_SUM.check(engine, DOUBLE, 1, count, count);
        }
        Buffer<double[]> values = session.upload(new double[] {1e100, 1, -1e100});
        Reduction.exactSum(DOUBLE).applyInto(values, 0, values);
        assertThat(values.read()[0]).isEqualTo(1);
      }
    }
  }
}
