package dev.kernwell.cli.book;

import dev.kernwell.cli.common.Streams;
import picocli.CommandLine.Command;

/** The {@code implied} command. */
@Command(name = "implied")
public final class ImpliedCommand {
  /** Makes the command for one run. */
  public ImpliedCommand(Streams streams) {}
}
