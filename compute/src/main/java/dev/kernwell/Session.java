package dev.kernwell;

/** A context and a queue on one device. */
public final class Session {
  private Session() {}
}
