package dev.kernwell;

/** A program does not compile. The message includes the compiler's log. */
public final class BuildException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String log;

  BuildException(String summary, String log) {
    super(log.isEmpty() ? summary : summary + ":\n" + log);
    this.log = log;
  }

  /** The compiler's log; empty if the driver gave none. */
  public String log() {
    return log;
  }
}
