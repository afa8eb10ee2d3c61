package dev.kernwell.internal.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kernwell.internal.device.Context;
import dev.kernwell.internal.device.DriverDevice;
import dev.kernwell.internal.device.DriverPlatform;
import dev.kernwell.internal.device.Simulator;
import dev.kernwell.internal.device.Waits;
import dev.kernwell.internal.ffi.Lifetime;
import dev.kernwell.internal.ffi.SearchPath;
import dev.kernwell.internal.ffi.SignalGuard;
import dev.kernwell.internal.process.JavaCommand;
import dev.kernwell.internal.program.ProgramCompiler.Input;
import dev.kernwell.internal.source.CallGraph;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Tries a suspect program in a JVM of its own. PoCL accepts recursion and overlong names, and then
 * kills the process as it makes machine code; but it runs recursion that the optimiser removes, so
 * only a trial can tell.
 */
public final class TrialBuild {
  /** PoCL names a file after each kernel, and adds a suffix. */
  private static final int LONGEST_SAFE_NAME = 240;

  private static final int LIMIT_MINUTES = 5;
  private static final String STARTED = "kernwell trial started";

  private static volatile boolean links;

  private TrialBuild() {}

  /** PoCL aborts if it has no linker. Some builds bring their own, so only a trial can tell. */
  public static void requireLinker(DriverDevice device) {
    if (!links && device.isPocl() && device.isCpu()) {
      // The text is new each time, so that PoCL's cache cannot answer for it.
      if (SearchPath.find("ld").isEmpty()
          && crashes(
              device,
              List.of(
                  new Input(
                      "kernel void k(global long* v) { *v = " + System.nanoTime() + "L; }", "")))) {
        throw refusal(
            device,
            "PoCL needs the linker ld, which is not on the PATH. On Debian or Ubuntu: sudo apt install binutils");
      }
      links = true;
    }
  }

  /** Throws for a fatal fault that shows in the text, before this JVM's driver sees it. */
  static void requireNoFatalText(DriverDevice device, List<Input> inputs, List<String> texts) {
    CallGraph calls = new CallGraph(texts);
    if (device.isNvidia()) {
      requireNoFatalName(device, inputs, calls.functions());
    }
    List<String> suspects = calls.recursive();
    if (!suspects.isEmpty() && crashes(device, inputs)) {
      throw refusal(device, "OpenCL C forbids recursion, as in " + suspects + "; use a loop");
    }
  }

  /**
   * Throws for an overlong name. NVIDIA gets no trial, since it corrupts its heap without crashing.
   */
  static void requireNoFatalName(
      DriverDevice device, List<Input> inputs, Collection<String> names) {
    for (String name : names) {
      int length = name.getBytes(UTF_8).length;
      if (length > LONGEST_SAFE_NAME && (device.isNvidia() || crashes(device, inputs))) {
        throw refusal(
            device,
            "a function's name has " + length + " letters; keep it to " + LONGEST_SAFE_NAME);
      }
    }
  }

  private static BuildFailure refusal(DriverDevice device, String cause) {
    return new BuildFailure("This program would crash the driver of " + device, cause, null);
  }

  private static boolean crashes(DriverDevice device, List<Input> inputs) {
    Process trial;
    try {
      String whole = device.selector.replaceFirst("\\..*", "");
      trial =
          new ProcessBuilder(JavaCommand.of(TrialBuild.class, whole))
              .redirectErrorStream(true)
              .start();
    } catch (IOException noJvm) {
      System.getLogger("dev.kernwell")
          .log(
              System.Logger.Level.WARNING,
              "A program may crash PoCL, and cannot be tried first",
              noJvm);
      return false;
    }
    try {
      CompletableFuture<Process> _ =
          trial
              .onExit()
              .completeOnTimeout(trial, LIMIT_MINUTES, TimeUnit.MINUTES)
              .whenComplete((_, _) -> trial.toHandle().destroyForcibly());
      try (OutputStream request = trial.getOutputStream()) {
        for (Input input : inputs) {
          request.write((input.text() + '\0' + input.options() + '\0').getBytes(UTF_8));
        }
      }
      String output = new String(trial.getInputStream().readAllBytes(), UTF_8);
      // PoCL 7 survives a failed link, and then fails each launch.
      return output.contains(STARTED)
          && (trial.onExit().join().exitValue() != 0 || output.contains("linker command failed"));
    } catch (IOException endedBeforeItStarted) {
      return false;
    } finally {
      trial.destroyForcibly();
    }
  }

  /** Takes a device, and on standard input texts and options that each end with a NUL. */
  static void main(String[] arguments) throws IOException {
    String[] fields = new String(System.in.readAllBytes(), UTF_8).split("\0", -1);
    List<Input> inputs = new ArrayList<>();
    for (int i = 0; i + 1 < fields.length; i += 2) {
      inputs.add(new Input(fields[i], fields[i + 1]));
    }
    List<DriverPlatform> platforms = new ArrayList<>(DriverPlatform.discover());
    if (arguments[0].equals(Simulator.SELECTOR)) {
      DriverPlatform.ofSimulator(0).ifPresent(platforms::add);
    }
    DriverDevice device =
        platforms.stream()
            .flatMap(platform -> platform.devices().stream())
            .filter(each -> each.selector.equals(arguments[0]))
            .findFirst()
            .orElseThrow();
    device.prepareForUse();
    long id = SignalGuard.around(() -> Context.create(List.of(device)));
    // The end of this JVM frees what the driver made.
    ProgramCompiler compiler =
        new ProgramCompiler(
            new Context(id, device, new Lifetime("the trial", () -> {}), new Waits()), "");
    System.out.println(STARTED);
    try {
      SignalGuard.around(() -> ProgramCompiler.binaryOf(compiler.compile(inputs).id(), device));
    } catch (BuildFailure e) {
      // The real build will report it.
      System.out.println(e.log());
    }
  }
}
