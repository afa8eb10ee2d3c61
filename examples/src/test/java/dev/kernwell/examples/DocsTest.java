package dev.kernwell.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DocsTest {
  private static final Path ROOT = Path.of("");

  @TempDir Path folder;

  /** The page on Spark is run by that module's tests. */
  static List<DocBlock> blocks() throws IOException {
    List<DocBlock> blocks = new ArrayList<>();
    for (Path page : Stream.concat(list(ROOT).stream(), list(Path.of("docs")).stream()).toList()) {
      if (page.toString().endsWith(".md") && !page.endsWith("spark.md")) {
        blocks.addAll(DocBlock.allIn(page));
      }
    }
    assertThat(blocks).as("the Java blocks of the docs").isNotEmpty();
    return blocks;
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("blocks")
  void runsAndLeavesNoFile(DocBlock block) throws Exception {
    List<Path> before = list(ROOT);
    block.run(folder, "");
    assertThat(list(ROOT)).as("the files after %s", block).isEqualTo(before);
  }

  @Test
  void aBrokenBlockFailsAtItsLineOfThePage() throws IOException {
    Path page =
        Files.writeString(
            folder.resolve("page.md"),
            """
            ```java
            int fine = 1;
            Session.noSuchMethod();
            ```
            ```sh
            not Java
            ```
            ```java
            import java.math.BigInteger;
            Range.of(BigInteger.ONE.negate().longValue());
            ```
            ~~~Java title
            class NeverCalled { void main() {} }
            ~~~
            """);
    List<DocBlock> blocks = DocBlock.allIn(page);

    assertThat(blocks).extracting(DocBlock::line).containsExactly(2, 9, 13);
    assertThatThrownBy(() -> blocks.get(0).run(folder, "")).hasMessageContaining(".java:3: ");
    assertThatThrownBy(() -> blocks.get(1).run(folder, ""))
        .hasCauseInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> blocks.get(2).run(folder, "")).hasMessageContaining("not be run");
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }
}
