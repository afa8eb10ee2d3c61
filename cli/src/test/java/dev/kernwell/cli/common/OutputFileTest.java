package dev.kernwell.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
  @TempDir Path folder;

  @Test
  void unfinishedOutputLeavesTheOldFileAndNothingElse() throws IOException {
    Path file = Files.writeString(folder.resolve("out.csv"), "old");

    try (OutputFile output = OutputFile.replacing(file)) {
      output.write("new".getBytes(UTF_8));
    }

    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("out.csv");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void replacementFollowsLinksAndKeepsPermissions() throws IOException {
    Path file = Files.writeString(folder.resolve("out.csv"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(folder.resolve("link.csv"), file);

    try (OutputFile output = OutputFile.replacing(link)) {
      output.write("new".getBytes(UTF_8));
      output.commit();
    }

    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(OutputFile.isSameFile(link, file)).isTrue();
  }

  @Test
  void missingFolderIsNamed() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> OutputFile.replacing(folder.resolve("absent/out.csv")))
        .withMessageContaining("no folder");
  }
}
