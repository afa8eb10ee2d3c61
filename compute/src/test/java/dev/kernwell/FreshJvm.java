package dev.kernwell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs a static method of a test in a new JVM, with no launcher and no preloaded library. */
final class FreshJvm {
  private final Map<String, String> variables = new HashMap<>();
  private String flag = "--enable-native-access=ALL-UNNAMED";

  FreshJvm with(String variable, Object value) {
    variables.put(variable, value.toString());
    return this;
  }

  /** Leaves only the drivers that are registered in a folder. Some loaders need the slash. */
  FreshJvm withDriversIn(Path vendors) {
    return with("OCL_ICD_VENDORS", vendors + "/").with("KERNWELL_DEVICE", "");
  }

  FreshJvm denyingNativeAccess() {
    flag = "--illegal-native-access=deny";
    return this;
  }

  /** Returns all that the method printed, and fails unless it and its JVM ended normally. */
  String run(Class<?> type, String method) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(flag, "-XX:+SuppressFatalErrorMessage", "-XX:-CreateCoredumpOnCrash"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(FreshJvm.class.getName(), type.getName(), method));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().remove("LD_PRELOAD");
    if (variables.containsKey("OCL_ICD_VENDORS")) {
      builder.environment().remove("OCL_ICD_FILENAMES");
    }
    builder.environment().putAll(variables);
    return outputOf(builder);
  }

  static String outputOf(ProcessBuilder builder) {
    try {
      Path file = Files.createTempFile("kernwell", ".out");
      Process process = builder.redirectOutput(file.toFile()).start();
      try {
        boolean ended = process.waitFor(3, TimeUnit.MINUTES);
        String output = Files.readString(file);
        assertThat(ended).as("ended in time: %s", output).isTrue();
        assertThat(process.exitValue()).as("exit status after: %s", output).isZero();
        return output;
      } finally {
        process.destroyForcibly();
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  static boolean isInstalled(String program) {
    return List.of(System.getenv("PATH").split(":")).stream()
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
  }

  public static void main(String[] arguments) throws ReflectiveOperationException {
    Class.forName(arguments[0]).getDeclaredMethod(arguments[1]).invoke(null);
  }
}
