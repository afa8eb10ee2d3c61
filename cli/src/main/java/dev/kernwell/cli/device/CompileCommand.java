package dev.kernwell.cli.device;

import picocli.CommandLine.Command;

/** The {@code compile} command. */
@Command(name = "compile")
public final class CompileCommand {}
