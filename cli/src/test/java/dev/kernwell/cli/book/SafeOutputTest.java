package dev.kernwell.cli.book;

import static dev.kernwell.cli.book.Fixtures.HEADER;
import static dev.kernwell.cli.book.Fixtures.PUT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kernwell.cli.Cli;
import dev.kernwell.cli.Main;
import dev.kernwell.cli.common.Streams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SafeOutputTest {
  @TempDir Path folder;
  private Path book;
  private Path old;

  @BeforeEach
  void writeFiles() throws IOException {
    book = Files.writeString(folder.resolve("book.csv"), HEADER + PUT.repeat(200));
    old = Files.writeString(folder.resolve("old.csv"), "yesterday");
  }

  private void assertNothingChanged() {
    assertThat(book).hasContent(HEADER + PUT.repeat(200));
    assertThat(old).hasContent("yesterday");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("book.csv", "old.csv");
  }

  @Test
  void noOutputMayBeAnInputOrTheOtherOutput() {
    Path roundabout = folder.resolve(".").resolve("book.csv");

    for (Cli.Result result :
        List.of(
            Cli.run("price", book, "-o", roundabout),
            Cli.run("price", book, "--market", old, "-o", old),
            Cli.run("risk", book, "--report", book),
            Cli.run("risk", book, "-o", old, "--report", old))) {
      assertThat(result.exitCode()).isEqualTo(2);
      assertThat(result.err()).contains("would overwrite");
    }
    assertNothingChanged();
  }

  @Test
  void aBookThatBreaksLateLeavesTheOldOutput() {
    String broken = HEADER + PUT.repeat(70_000) + "\"put,36";

    Cli.Result result = Cli.runWithInput(broken, "price", "-", "--exercise=european", "-o", old);

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains("line 70002");
    assertNothingChanged();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aDiskThatFillsLeavesTheOldOutput() throws Exception {
    ProcessBuilder limited =
        Cli.process(List.of("-XX:-UsePerfData"), "price", book, "--device=java", "-o", old);
    limited.command().addAll(0, List.of("sh", "-c", "ulimit -f 4; exec \"$@\"", "sh"));

    Cli.Result result = Cli.finish(limited);

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.err()).contains("cannot write " + old);
    assertNothingChanged();
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void anInterruptedRunLeavesTheOldOutput() throws Exception {
    Process process = Cli.process(List.of(), "price", "-", "--device=java", "-o", old).start();
    try {
      // The pipe holds far less, so the run is under way once this has been taken.
      process.getOutputStream().write((HEADER + PUT.repeat(20_000)).getBytes(UTF_8));
      assertThat(folder.toFile().list()).hasSize(3);
      process.toHandle().destroy();

      assertThat(process.waitFor()).isNotZero();
    } finally {
      process.destroyForcibly();
    }
    assertNothingChanged();
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void aSignalEndsARunThatKeepsADeviceBusyWithoutACrash() throws Exception {
    Process process =
        Cli.process(List.of(), "price", "-", "--device=gpu,cpu", "--method=crr", "-o", old)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      OutputStream input = process.getOutputStream();
      input.write(HEADER.getBytes(UTF_8));
      // Once prices come out, the rows that were read ahead are on their way to the device.
      while (Stream.of(folder.toFile().listFiles()).noneMatch(file -> file.length() > 100_000)) {
        input.write(PUT.repeat(20_000).getBytes(UTF_8));
      }
      process.toHandle().destroy();

      assertThat(process.waitFor()).as("128 + SIGTERM").isEqualTo(143);
    } finally {
      process.destroyForcibly();
    }
    assertNothingChanged();
  }

  @Test
  void aFailedWriteToStandardOutputFailsTheRun() {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException("No space left on device");
          }
        };
    var err = new ByteArrayOutputStream();

    int code =
        Main.run(
            new Streams(InputStream.nullInputStream(), full, err, false), "price", book.toString());

    assertThat(code).isEqualTo(1);
    assertThat(err.toString(UTF_8)).contains("cannot write standard output: No space left");
  }
}
