package dev.kernwell.books;

import java.io.IOException;

/** A file cannot be read as a whole. The message names the file, the cause and the cure. */
public final class BookFormatException extends IOException {
  private static final long serialVersionUID = 1L;

  BookFormatException(String file, String message) {
    super(file + ": " + message);
  }

  BookFormatException(String file, String message, Throwable cause) {
    super(file + ": " + message, cause);
  }
}
