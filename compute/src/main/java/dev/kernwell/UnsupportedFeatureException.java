package dev.kernwell;

/** A device exists but lacks a feature, such as double precision or a kind of partition. */
public final class UnsupportedFeatureException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Creates the exception, with a message that names the cause and the cure. */
  public UnsupportedFeatureException(String message) {
    super(message);
  }
}
