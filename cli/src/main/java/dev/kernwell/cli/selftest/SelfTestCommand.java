package dev.kernwell.cli.selftest;

import picocli.CommandLine.Command;

/** The {@code selftest} command. */
@Command(name = "selftest")
public final class SelfTestCommand {}
