package dev.kernwell.internal.process;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The command line of a JVM like this one, which runs a class with this library. */
public final class JavaCommand {
  private static final List<String> FLAGS =
      List.of(
          "-XX:+IgnoreUnrecognizedVMOptions",
          // A crash leaves no file, and its report becomes part of the result.
          "-XX:+ErrorFileToStdout",
          "-XX:-CreateCoredumpOnCrash",
          "-XX:-UsePerfData",
          // The cores are better spent on the driver's compiler.
          "-XX:TieredStopAtLevel=1",
          "-Dstdout.encoding=UTF-8");

  private JavaCommand() {}

  /** Throws if the library is not where another JVM can load it, as in a nested jar. */
  public static List<String> of(Class<?> main, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(FLAGS);
    if (location(main).getScheme().equals("jrt")) {
      String module = main.getModule().getName();
      command.addAll(
          List.of("--enable-native-access=" + module, "-m", module + "/" + main.getName()));
    } else {
      // The library needs nothing else, and a modular jar also works on the class path.
      Set<String> path = new LinkedHashSet<>(List.of(file(main), file(JavaCommand.class)));
      command.add("--enable-native-access=ALL-UNNAMED");
      command.addAll(List.of("-cp", String.join(File.pathSeparator, path), main.getName()));
    }
    command.addAll(List.of(arguments));
    return command;
  }

  private static String file(Class<?> type) throws IOException {
    URI location = location(type);
    if (!location.getScheme().equals("file")) {
      throw new IOException("Kernwell's jar must be a file of its own, but is at " + location);
    }
    return Path.of(location).toString();
  }

  private static URI location(Class<?> type) throws IOException {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    if (source == null || source.getLocation() == null) {
      throw new IOException("the class loader does not say where Kernwell's jar is");
    }
    try {
      return source.getLocation().toURI();
    } catch (URISyntaxException e) {
      throw new IOException("Kernwell's jar has the malformed address " + source.getLocation(), e);
    }
  }
}
