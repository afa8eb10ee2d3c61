package dev.kernwell.cli.book;

import dev.kernwell.cli.common.Streams;
import picocli.CommandLine.Command;

/** The {@code risk} command. */
@Command(name = "risk")
public final class RiskCommand {
  /** Makes the command for one run. */
  public RiskCommand(Streams streams) {}
}
