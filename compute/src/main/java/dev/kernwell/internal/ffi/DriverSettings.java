package dev.kernwell.internal.ffi;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.Set;

/** Defaults for the environment variables that drivers read. A value of the user's own stays. */
public final class DriverSettings {
  private static final Set<String> GIVEN = new HashSet<>();

  private DriverSettings() {}

  /** Asks Intel's CPU runtime to install no signal handlers. Call it before drivers load. */
  public static void discourageSignalHandlers() {
    setDefault("CL_DISABLE_STACK_TRACE", "1");
  }

  /**
   * Makes PoCL 7 keep each work-item's values across a barrier. Otherwise it may repeat a load
   * after the barrier, when another work-item has changed the memory. Call it before drivers load.
   */
  public static void keepValuesAcrossBarriers() {
    setDefault("POCL_PREGION_VALUE_REMAT", "0");
  }

  /**
   * Keeps PoCL 7 from putting barriers into a kernel that has none. It may put one in a loop that
   * work-items leave at different times, and so run them all alike. Call it before drivers load.
   */
  public static void addNoBarriers() {
    setDefault("POCL_FORCE_PARALLEL_OUTER_LOOP", "0");
  }

  /**
   * Keeps Intel's CPU runtime to AVX2. Call it before the first context, on a processor with
   * AVX-512. There the compiler of 2026 may fill a register past the sixteenth with ones by a
   * comparison that has no such encoding, and the kernel dies of an illegal instruction.
   */
  public static void avoidAvx512() {
    setDefault("CL_CONFIG_CPU_TARGET_ARCH", "core-avx2");
  }

  private static synchronized void setDefault(String name, String value) {
    if (OperatingSystem.CURRENT != OperatingSystem.WINDOWS && GIVEN.add(name)) {
      MemorySegment setenv = Linker.nativeLinker().defaultLookup().findOrThrow("setenv");
      try (Arena arena = Arena.ofConfined()) {
        // int setenv(const char* name, const char* value, int overwrite)
        Downcall.call(
            setenv, arena.allocateFrom(name).address(), arena.allocateFrom(value).address(), 0);
      }
    }
  }
}
