package dev.kernwell.pricing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A JVM fixes its vectors when it starts, so other widths, and Arm's loops, run in a child. */
class VectorWidthsTest {
  @ParameterizedTest
  @CsvSource({
    "--add-modules=jdk.incubator.vector -XX:MaxVectorSize=16, 128-bit vectors",
    "--add-modules=jdk.incubator.vector -XX:MaxVectorSize=16 -Dos.arch=aarch64, 128-bit vectors",
    "-Xshare:auto, scalar; --add-modules"
  })
  void everyWidthIsRight(String flags, String engine) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(flags.split(" ")));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Child.class.getName()));
    Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);
    assertThat(child.waitFor()).as(output).isZero();
    assertThat(output).contains(engine);
  }

  static final class Child {
    private Child() {}

    static void main() {
      AccuracyTest accuracy = new AccuracyTest(Pricers.JVM);
      accuracy.americanPrices();
      accuracy.pricesWithDividends();
      new TextbookTest(Pricers.JVM).crrEqualsThePlainTreeInBatchesOfAnySize(254);
      System.out.println(Pricers.JVM.auto().engine());
    }
  }
}
