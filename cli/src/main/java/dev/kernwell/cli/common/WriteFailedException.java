package dev.kernwell.cli.common;

import java.io.IOException;

/** Output could not be written, which fails the run where unreadable input is the user's error. */
public final class WriteFailedException extends IOException {
  private static final long serialVersionUID = 1L;

  /** Describes the failure to write {@code target}, a file's name or "standard output". */
  public WriteFailedException(String target, IOException cause) {
    super("cannot write " + target + ": " + Messages.reason(cause), cause);
  }

  /** Tells whether the reader of a pipe stopped reading, as {@code head} does. */
  public boolean isClosedPipe() {
    return String.valueOf(getMessage()).endsWith("Broken pipe");
  }
}
