package dev.kernwell.cli.common;

/** Brings in the JVM's Vector API, which the JVM engine uses if it finds it. */
public final class VectorApi {
  private VectorApi() {}

  /**
   * Loads the module without the warning that {@code --add-modules} prints on every run, through an
   * internal class that the jar's manifest exports. Call it before a pricer is opened.
   */
  public static void load() {
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, "jdk.incubator.vector");
    } catch (ReflectiveOperationException unavailable) {
      // The JVM engine then takes its scalar path, and its name in the summary says so.
      System.getLogger("dev.kernwell").log(System.Logger.Level.DEBUG, "No Vector API", unavailable);
    }
  }
}
