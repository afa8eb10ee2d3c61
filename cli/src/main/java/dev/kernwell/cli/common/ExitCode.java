package dev.kernwell.cli.common;

import dev.kernwell.NoSuchDeviceException;
import dev.kernwell.UnsupportedFeatureException;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The exit codes that scripts rely on. */
public final class ExitCode {
  /** The command did all that was asked. */
  public static final int DONE = 0;

  /** Rows were rejected, a check failed or the run failed. */
  public static final int FAILED = 1;

  /** The usage was wrong or the input could not be read. */
  public static final int BAD_INPUT = 2;

  /** There is no such device, or it lacks the feature. */
  public static final int NO_DEVICE = 3;

  private ExitCode() {}

  /** Returns the code of a command that ended with {@code failure}. */
  public static int of(Throwable failure) {
    return switch (failure) {
      case NoSuchDeviceException _ -> NO_DEVICE;
      case UnsupportedFeatureException _ -> NO_DEVICE;
      case WriteFailedException _ -> FAILED;
      case UncheckedIOException unchecked when unchecked.getCause() != null ->
          of(unchecked.getCause());
      case IllegalArgumentException _, IOException _ -> BAD_INPUT;
      default -> FAILED;
    };
  }
}
