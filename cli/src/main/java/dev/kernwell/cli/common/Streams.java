package dev.kernwell.cli.common;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The standard streams as bytes. Unlike {@code System.out}, {@code out} reports a failed write.
 *
 * @param in standard input
 * @param out standard output
 * @param err standard error
 * @param outIsTerminal whether a person reads standard output
 */
public record Streams(InputStream in, OutputStream out, OutputStream err, boolean outIsTerminal) {
  /** Returns the streams of this process. */
  public static Streams system() {
    return new Streams(
        System.in, new FileOutputStream(FileDescriptor.out), System.err, isTerminal(1));
  }

  /** Java only tells whether input and output are both terminals; Linux tells for each stream. */
  @SuppressWarnings("SystemConsoleNull") // Java 25 has no console without a terminal.
  static boolean isTerminal(int descriptor) {
    try {
      String target = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
      return target.startsWith("/dev/pts/") || target.startsWith("/dev/tty");
    } catch (IOException notLinux) {
      return System.console() != null;
    }
  }
}
