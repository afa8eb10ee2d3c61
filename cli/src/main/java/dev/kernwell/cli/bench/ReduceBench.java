package dev.kernwell.cli.bench;

import picocli.CommandLine.Command;

/** The {@code reduce} command. */
@Command(name = "reduce")
public final class ReduceBench {}
