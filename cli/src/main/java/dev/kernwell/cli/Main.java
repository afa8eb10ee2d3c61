package dev.kernwell.cli;

import dev.kernwell.cli.bench.BenchCommand;
import dev.kernwell.cli.book.ImpliedCommand;
import dev.kernwell.cli.book.PriceCommand;
import dev.kernwell.cli.book.RiskCommand;
import dev.kernwell.cli.device.CacheCommand;
import dev.kernwell.cli.device.CompileCommand;
import dev.kernwell.cli.device.DevicesCommand;
import dev.kernwell.cli.reduce.ReduceCommand;
import dev.kernwell.cli.selftest.SelfTestCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point of the {@code kernwell} command. */
@Command(
    name = "kernwell",
    subcommands = {
      PriceCommand.class,
      ImpliedCommand.class,
      RiskCommand.class,
      ReduceCommand.class,
      DevicesCommand.class,
      CompileCommand.class,
      CacheCommand.class,
      SelfTestCommand.class,
      BenchCommand.class
    })
public final class Main {
  private Main() {}

  /** Runs one command and exits with its code. */
  public static void main(String[] args) {
    System.exit(new CommandLine(new Main()).execute(args));
  }
}
