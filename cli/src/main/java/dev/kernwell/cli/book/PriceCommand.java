package dev.kernwell.cli.book;

import picocli.CommandLine.Command;

/** The {@code price} command. */
@Command(name = "price")
public final class PriceCommand {}
