package dev.kernwell;

/** No device matches a selector. The message lists what exists, or says what to install. */
public final class NoSuchDeviceException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Creates the exception, with a message that names the cause and the cure. */
  public NoSuchDeviceException(String message) {
    super(message);
  }
}
