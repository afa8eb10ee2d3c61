package dev.kernwell.cli.book;

import picocli.CommandLine.Command;

/** The {@code risk} command. */
@Command(name = "risk")
public final class RiskCommand {}
