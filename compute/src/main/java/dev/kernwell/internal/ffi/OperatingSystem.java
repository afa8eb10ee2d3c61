package dev.kernwell.internal.ffi;

/** The families of systems that differ in where things are kept. */
public enum OperatingSystem {
  WINDOWS,
  MAC,
  UNIX;

  /** The system that this JVM runs on. */
  public static final OperatingSystem CURRENT = named(System.getProperty("os.name", ""));

  private static OperatingSystem named(String name) {
    if (name.startsWith("Windows")) {
      return WINDOWS;
    }
    return name.startsWith("Mac") ? MAC : UNIX;
  }
}
