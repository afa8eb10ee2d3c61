package dev.kernwell.cli.book;

import picocli.CommandLine.Command;

/** The {@code implied} command. */
@Command(name = "implied")
public final class ImpliedCommand {}
