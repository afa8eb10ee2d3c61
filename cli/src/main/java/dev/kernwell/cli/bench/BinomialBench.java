package dev.kernwell.cli.bench;

import picocli.CommandLine.Command;

/** The {@code binomial} command. */
@Command(name = "binomial")
public final class BinomialBench {}
