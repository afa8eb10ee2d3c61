package dev.kernwell.cli.book;

import dev.kernwell.cli.common.Streams;
import picocli.CommandLine.Command;

/** The {@code price} command. */
@Command(name = "price")
public final class PriceCommand {
  /** Makes the command for one run. */
  public PriceCommand(Streams streams) {}
}
