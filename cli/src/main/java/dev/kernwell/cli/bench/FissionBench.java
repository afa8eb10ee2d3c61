package dev.kernwell.cli.bench;

import picocli.CommandLine.Command;

/** The {@code fission} command. */
@Command(name = "fission")
public final class FissionBench {}
