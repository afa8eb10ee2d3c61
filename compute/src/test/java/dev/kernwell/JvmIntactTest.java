package dev.kernwell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.kernwell.internal.ffi.DriverSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class JvmIntactTest {
  private static volatile int zero;
  private static volatile int[] array = {1};

  @Test
  void javaBehavesAfterAKernelFromSourceAndFromTheCache(@TempDir Path folder) {
    FreshJvm jvm = new FreshJvm().with("KERNWELL_CACHE_DIR", folder);
    assertThat(jvm.run(JvmIntactTest.class, "faults")).isEqualTo("cached false\nhook ran\n");
    assertThat(jvm.run(JvmIntactTest.class, "faults")).isEqualTo("cached true\nhook ran\n");
  }

  static void faults() {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
    try (Session session = Session.open()) {
      Program program = Increment.build(session);
      int step = Increment.run(program);
      // Division comes first, since an earlier fault would remove the handler that hides it.
      try {
        throw new AssertionError("7 / 0 gave " + 7 / zero);
      } catch (ArithmeticException expected) {
        System.out.println("cached " + program.driver.precompiled);
      }
      assertThat(step).isEqualTo(1);
      // Once compiled, a null check is a trapped access.
      assertThat(IntStream.range(0, 5_000_000).map(_ -> first()).sum()).isEqualTo(5_000_000);
      array = null;
      assertThatNullPointerException().isThrownBy(JvmIntactTest::first);
      assertThatExceptionOfType(StackOverflowError.class).isThrownBy(() -> depth(0));
      System.gc();
    }
  }

  private static int first() {
    return array[0];
  }

  private static int depth(int level) {
    return level < 0 ? 0 : depth(level + 1) + 1;
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void aTerminationSignalRunsTheHooks() {
    assertThat(new FreshJvm().run(JvmIntactTest.class, "terminated")).isEqualTo("hook ran\n");
  }

  static void terminated() throws InterruptedException {
    Runnable hook =
        () -> {
          System.out.println("hook ran");
          Runtime.getRuntime().halt(0);
        };
    Runtime.getRuntime().addShutdownHook(new Thread(hook));
    Increment.run(Increment.build(Session.open()));
    FreshJvm.outputOf(new ProcessBuilder("sh", "-c", "kill " + ProcessHandle.current().pid()));
    Thread.sleep(Duration.ofMinutes(1));
    Runtime.getRuntime().halt(1);
  }

  @Test
  void theJvmWaitsForTheWorkOfAForgottenSession() {
    assertThat(new FreshJvm().run(JvmIntactTest.class, "forgetful")).contains("kernel ran");
  }

  static void forgetful() {
    String source =
        """
        kernel void last(global uint* v) {
          for (int i = 0; i < 20000000; i++) { v[0] = v[0] * 1664525u + (v[0] >> 16); }
          printf("kernel ran\\n");
        }
        """;
    Session session = Session.open();
    session.build(source).kernel("last").launch(Range.of(1), session.upload(new int[] {1}));
  }

  @Test
  void threadsMayRaceToTheFirstSession() {
    assertThat(new FreshJvm().run(JvmIntactTest.class, "race")).isEmpty();
  }

  static void race() {
    List<CompletableFuture<Integer>> steps = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      steps.add(
          CompletableFuture.supplyAsync(
              () -> Increment.run(Increment.build(Session.open())), Thread.ofPlatform()::start));
    }
    assertThat(steps.stream().map(CompletableFuture::join)).containsOnly(1);
    assertThatExceptionOfType(ArithmeticException.class).isThrownBy(() -> depth(7 / zero));
  }

  @Test
  void aChildProcessInheritsTheWholeListOfDrivers() {
    String listed =
        new FreshJvm()
            .with("OCL_ICD_FILENAMES", "one.so:two.so")
            .run(getClass(), "loadWithTheListCut");

    assertThat(listed).isEqualToIgnoringWhitespace("one.so:two.so");
  }

  /** Not every loader cuts the list, so this does it for them. */
  static void loadWithTheListCut() {
    DriverSettings.with(
        Map.of("OCL_ICD_FILENAMES", System.getenv("OCL_ICD_FILENAMES").split(":")[0]),
        () -> {
          int platforms = Platform.all().size();
          System.out.print(FreshJvm.outputOf(new ProcessBuilder("printenv", "OCL_ICD_FILENAMES")));
          return platforms;
        });
  }
}
