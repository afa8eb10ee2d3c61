package dev.kernwell.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kernwell.cli.common.Streams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs {@code kernwell} for a test and captures what it prints. */
public final class Cli {
  private Cli() {}

  /** The exit code, standard output and standard error of one run. */
  public record Result(int exitCode, String out, String err) {}

  /** Runs in this JVM. Arguments are turned into text, so paths and numbers may be passed. */
  public static Result run(Object... args) {
    return run("", false, args);
  }

  private static synchronized Result run(String stdin, boolean terminal, Object... args) {
    var in = new ByteArrayInputStream(stdin.getBytes(UTF_8));
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    InputStream systemIn = System.in;
    PrintStream systemOut = System.out;
    PrintStream systemErr = System.err;
    System.setIn(in);
    System.setOut(new PrintStream(out, true, UTF_8));
    System.setErr(new PrintStream(err, true, UTF_8));
    try {
      int code = Main.run(new Streams(in, out, err, terminal), text(args).toArray(String[]::new));
      return new Result(code, out.toString(UTF_8), err.toString(UTF_8));
    } finally {
      System.setIn(systemIn);
      System.setOut(systemOut);
      System.setErr(systemErr);
    }
  }

  /** Runs in this JVM with {@code stdin} as standard input. */
  public static Result runWithInput(String stdin, Object... args) {
    return run(stdin, false, args);
  }

  /** Runs in this JVM as if standard output were a terminal. */
  public static Result runOnTerminal(Object... args) {
    return run("", true, args);
  }

  /** Prepares a run in a fresh JVM, with the flags that the jar's manifest gives. */
  public static ProcessBuilder process(List<String> jvmFlags, Object... args) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("--enable-native-access=ALL-UNNAMED");
    command.add("--add-exports=java.base/jdk.internal.module=ALL-UNNAMED");
    command.addAll(jvmFlags);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(text(args));
    return new ProcessBuilder(command);
  }

  /** Runs a prepared process to its end. */
  public static Result finish(ProcessBuilder builder) throws IOException, InterruptedException {
    Path out = Files.createTempFile("kernwell", ".out");
    Path err = Files.createTempFile("kernwell", ".err");
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      if (!process.waitFor(5, TimeUnit.MINUTES)) {
        throw new AssertionError("still running: " + builder.command());
      }
      return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroyForcibly();
      Files.delete(out);
      Files.delete(err);
    }
  }

  private static List<String> text(Object... args) {
    return Arrays.stream(args).map(String::valueOf).toList();
  }
}
