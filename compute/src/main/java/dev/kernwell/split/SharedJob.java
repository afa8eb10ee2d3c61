package dev.kernwell.split;

/** One job shared among devices. */
public final class SharedJob {
  private SharedJob() {}
}
