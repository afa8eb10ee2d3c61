package dev.kernwell.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "price",
        "implied",
        "risk",
        "reduce",
        "devices",
        "compile",
        "cache",
        "selftest",
        "bench"
      })
  void everyCommandHasHelpAndVersion(String command) {
    assertThat(Cli.run("--help").out()).contains("  " + command);
    assertThat(Cli.run(command, "--help").out()).contains("Usage: kernwell " + command);
    assertThat(Cli.run(command, "--version").out()).startsWith("kernwell ");
  }

  @Test
  void nestedCommandsHaveHelp() {
    assertThat(Cli.run("bench", "binomial", "-h").out()).contains("kernwell bench binomial");
  }

  @Test
  void noCommandShowsTheUsage() {
    Cli.Result result = Cli.run();

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains("Usage: kernwell", "price", "selftest");
  }

  @Test
  void mistypedCommandGetsASuggestion() {
    Cli.Result result = Cli.run("prcie");

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains("prcie", "kernwell --help");
    assertThat(Cli.run("prices").err()).contains("Did you mean: kernwell price");
  }

  @Test
  void completionKnowsEveryCommand() {
    assertThat(Cli.run("completion").out()).contains("complete -F", "_kernwell_selftest");
  }

  @Test
  void freshJvmPrintsNoNoise() throws Exception {
    Cli.Result result = Cli.finish(Cli.process(List.of(), "--version"));

    assertThat(result.exitCode()).isZero();
    assertThat(result.out()).startsWith("kernwell ");
    assertThat(result.err()).isEmpty();
  }
}
