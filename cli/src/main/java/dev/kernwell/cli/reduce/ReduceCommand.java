package dev.kernwell.cli.reduce;

import picocli.CommandLine.Command;

/** The {@code reduce} command. */
@Command(name = "reduce")
public final class ReduceCommand {}
