package dev.kernwell.cli.device;

import dev.kernwell.Device;
import dev.kernwell.DeviceSelector;
import dev.kernwell.Kernel;
import dev.kernwell.NoSuchDeviceException;
import dev.kernwell.Program;
import dev.kernwell.ProgramBinary;
import dev.kernwell.Session;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code compile} command. */
@Command(name = "compile", description = "Build OpenCL C, and list its kernels or its errors.")
public final class CompileCommand implements Callable<Integer> {
  private static final long MAX_SOURCE_BYTES = 64 << 20;

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE.cl", description = "The source. Includes are sought beside it.")
  private Path file;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Save the built program, for Session.load.")
  private @Nullable Path output;

  @Option(
      names = "--options",
      paramLabel = "TEXT",
      description = "Compiler options, such as \"-DN=4 -Werror\".")
  private String options = "";

  @Option(
      names = "--device",
      paramLabel = "SEL",
      description =
          "The device, or all for one file that serves each. Default: KERNWELL_DEVICE, else the best.")
  private @Nullable String device;

  @Override
  public Integer call() throws IOException {
    String source = readSource();
    String allOptions = source.contains("include") ? options + " -I " + includeFolder() : options;
    List<ProgramBinary> binaries = new ArrayList<>();
    for (Device target : targets()) {
      try (Session session = Session.open(target)) {
        Program program = session.build(source, allOptions);
        list(target, program);
        if (output != null) {
          binaries.add(program.binary());
        }
      }
    }
    if (output != null) {
      binaries.stream().reduce(ProgramBinary::with).orElseThrow().write(output);
      spec.commandLine().getErr().println("Saved " + output);
    }
    return 0;
  }

  private String readSource() throws IOException {
    if (Files.isDirectory(file) || Files.size(file) > MAX_SOURCE_BYTES) {
      throw new IOException(file + " is not a source file of at most 64 MiB");
    }
    if (output != null && Files.exists(output) && Files.isSameFile(file, output)) {
      throw new IllegalArgumentException("-o would overwrite the source " + file);
    }
    String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    if (text.indexOf('\0') >= 0) {
      throw new IOException(file + " is not UTF-8 text; save it as UTF-8");
    }
    // The directive makes the compiler's log name this file, and not a temporary one.
    String name = file.toString().replaceAll("[\\\\\"\\p{Cntrl}]", "/");
    return "#line 1 \"" + name + "\"\n" + text.replace("\uFEFF", "");
  }

  /** The source's folder. PoCL takes no space there, even in quotes, so a link stands in for it. */
  private String includeFolder() throws IOException {
    Path folder = file.toAbsolutePath().resolveSibling("");
    if (!folder.toString().contains(" ")) {
      return folder.toString();
    }
    if (!folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      return "\"" + folder + "\"";
    }
    Path temporary = Files.createTempDirectory("kernwell");
    temporary.toFile().deleteOnExit();
    Path link = Files.createSymbolicLink(temporary.resolve("source"), folder);
    link.toFile().deleteOnExit();
    return link.toString();
  }

  private List<Device> targets() {
    DeviceSelector selector =
        device == null ? DeviceSelector.fromEnvironment() : DeviceSelector.parse(device);
    DeviceSelector.Choice choice = selector.resolve();
    choice.fallback().ifPresent(spec.commandLine().getErr()::println);
    if (choice.devices().isEmpty() && !selector.isAuto()) {
      throw new NoSuchDeviceException("The JVM cannot build OpenCL C; select auto, gpu or cpu.");
    }
    return choice.devices().isEmpty() ? List.of(Device.best()) : choice.devices();
  }

  private void list(Device target, Program program) {
    PrintWriter out = spec.commandLine().getOut();
    out.println(target + (program.kernelNames().isEmpty() ? ": no kernels" : ""));
    for (String name : program.kernelNames()) {
      Kernel kernel = program.kernel(name);
      out.println("  " + kernel.signature());
      out.println(
          "    work-group up to "
              + kernel.maxWorkGroupSize()
              + ", best a multiple of "
              + kernel.preferredWorkGroupMultiple()
              + "; local memory "
              + Sizes.of(kernel.localMemoryBytes())
              + " of "
              + Sizes.of(target.localMemoryBytes())
              + "; private memory "
              + Sizes.of(kernel.privateMemoryBytes()));
    }
  }
}
