package dev.kernwell.internal.ffi;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;

/**
 * Sets defaults for the environment variables that drivers read. A value that the user set is kept.
 */
public final class DriverSettings {
  private static final Set<String> GIVEN = new HashSet<>();

  private DriverSettings() {}

  /** Sets the defaults that must be in place before the loader opens its drivers. */
  public static void beforeLoading() {
    // Intel's CPU runtime would otherwise install signal handlers.
    setDefault("CL_DISABLE_STACK_TRACE", "1");
    // PoCL 7 may otherwise repeat a load after a barrier, when the memory has already changed.
    setDefault("POCL_PREGION_VALUE_REMAT", "0");
    // PoCL 7 may otherwise add a barrier to a loop that work-items leave at different times.
    setDefault("POCL_FORCE_PARALLEL_OUTER_LOOP", "0");
  }

  /**
   * Mends the list of drivers, which Khronos's loader may have cut at its first separator. A child
   * process would otherwise find only the first driver.
   */
  public static void afterLoading() {
    String drivers = System.getenv("OCL_ICD_FILENAMES");
    if (drivers != null) {
      set("OCL_ICD_FILENAMES", drivers);
    }
  }

  /**
   * Keeps Intel's CPU runtime to AVX2. Call it before the first context on a processor with
   * AVX-512, for which the compiler of 2026 may generate an illegal instruction: a comparison into
   * a register past the sixteenth.
   */
  public static void avoidAvx512() {
    setDefault("CL_CONFIG_CPU_TARGET_ARCH", "core-avx2");
  }

  /** Has PoCL 7 make work-groups by continuations, its only way that ends uneven loops rightly. */
  public static void useContinuations() {
    setDefault("POCL_WORK_GROUP_METHOD", "cbs");
  }

  /** Runs driver calls with some variables set, and then gives those their first values again. */
  public static synchronized long with(Map<String, String> variables, LongSupplier calls) {
    variables.forEach(DriverSettings::set);
    try {
      return calls.getAsLong();
    } finally {
      variables.keySet().forEach(name -> set(name, System.getenv().getOrDefault(name, "")));
    }
  }

  private static synchronized void setDefault(String name, String value) {
    if (GIVEN.add(name) && System.getenv(name) == null) {
      set(name, value);
    }
  }

  /** An empty value removes the variable. Each of the functions ignores the arguments it lacks. */
  private static void set(String name, String value) {
    String onUnix = value.isEmpty() ? "unsetenv" : "setenv";
    String function = OperatingSystem.CURRENT == OperatingSystem.WINDOWS ? "_putenv_s" : onUnix;
    try (Arena arena = Arena.ofConfined()) {
      // int setenv(const char* name, const char* value, int overwrite)
      Downcall.call(
          Linker.nativeLinker().defaultLookup().findOrThrow(function),
          arena.allocateFrom(name).address(),
          arena.allocateFrom(value).address(),
          1);
    }
  }
}
