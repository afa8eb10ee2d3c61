package dev.kernwell.internal.ffi;

import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.util.List;
import java.util.Optional;

/** The system's OpenCL loader, opened on first use and kept for the life of the process. */
public final class Loader {
  /** The environment variable that names a library to open in place of the system's loader. */
  public static final String LIBRARY_VARIABLE = "KERNWELL_OPENCL_LIBRARY";

  private static volatile Optional<SymbolLookup> library = Optional.empty();

  private Loader() {}

  /** Opens the loader, and tells whether there is one. */
  public static synchronized boolean open() {
    for (String name : candidates()) {
      if (library.isEmpty()) {
        library = lookup(name);
      }
    }
    return library.isPresent();
  }

  @SuppressWarnings("restricted")
  private static Optional<SymbolLookup> lookup(String name) {
    try {
      SymbolLookup opened = SymbolLookup.libraryLookup(name, Arena.global());
      return opened.find(Cl.GET_PLATFORM_IDS.symbol()).isPresent()
          ? Optional.of(opened)
          : Optional.empty();
    } catch (IllegalArgumentException notInstalled) {
      return Optional.empty();
    }
  }

  /** Whether {@link #open} has succeeded. */
  public static boolean isOpen() {
    return library.isPresent();
  }

  /** The library names that {@link #open} tries, in order. */
  public static List<String> candidates() {
    String chosen = System.getenv(LIBRARY_VARIABLE);
    if (chosen != null && !chosen.isBlank()) {
      return List.of(chosen);
    }
    return switch (OperatingSystem.CURRENT) {
      case WINDOWS -> List.of("OpenCL.dll");
      case MAC -> List.of("/System/Library/Frameworks/OpenCL.framework/OpenCL");
      case UNIX -> List.of("libOpenCL.so.1", "libOpenCL.so");
    };
  }

  static SymbolLookup symbols() {
    return library.orElseThrow();
  }
}
