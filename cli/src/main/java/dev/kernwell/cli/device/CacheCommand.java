package dev.kernwell.cli.device;

import picocli.CommandLine.Command;

/** The {@code cache} command. */
@Command(name = "cache")
public final class CacheCommand {}
