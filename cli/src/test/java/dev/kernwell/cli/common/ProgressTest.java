package dev.kernwell.cli.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ProgressTest {
  @Test
  void longWorkDrawsABarOnlyOnATerminalAndWipesIt() throws InterruptedException {
    var terminal = new StringWriter();
    var pipe = new StringWriter();
    try (var shown = new Progress(new PrintWriter(terminal), "Pricing", true);
        var hidden = new Progress(new PrintWriter(pipe), "Pricing", false)) {
      Thread.sleep(350);
      shown.update(50, 200);
      hidden.update(50, 200);
    }

    assertThat(terminal.toString()).contains("\rPricing  25%", "50/200").endsWith("  \r");
    assertThat(pipe.toString()).isEmpty();
  }
}
