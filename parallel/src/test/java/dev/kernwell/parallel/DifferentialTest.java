package dev.kernwell.parallel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kernwell.parallel.internal.ir.Site;
import dev.kernwell.parallel.internal.prove.Prover;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles generated programs with javac, and compares a device with the JVM calling the same
 * lambda. With {@code -Dseconds=300} it goes on for that long, from {@code -Dseed}.
 */
class DifferentialTest {
  private static final int PROGRAMS = 6;
  private static final int QUICK_KERNELS = Integer.getInteger("kernels", 8);
  private static final int ITEMS = ProgramGenerator.ITEMS;

  /** NVIDIA gets these wrong, as it does seed 4, without the cures in {@code java.cl}. */
  private static final long[] TRAPS_FOR_NVIDIA = {4005, 7016, 12000, 20157, 21061};

  @TempDir Path folder;

  @Test
  void aDeviceGivesJavasBitsAndExceptions() throws Exception {
    long first = Long.getLong("seed", 0);
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.getLong("seconds", 0));
    long seed = first;
    try (Parallel device = Engines.device()) {
      for (; seed < first + QUICK_KERNELS || System.nanoTime() < end; seed++) {
        compare(device, seed);
      }
      for (long miscompiled : TRAPS_FOR_NVIDIA) {
        compare(device, miscompiled);
      }
      System.out.printf("%s programs agree on %s%n", (seed - first) * PROGRAMS, device);
    }
  }

  private void compare(Parallel device, long seed) throws Exception {
    long[] out = new long[PROGRAMS * ITEMS];
    boolean[] wanted = new boolean[out.length];
    Parallel.Body body = body(compile(seed, PROGRAMS), seed, out, wanted, 50);
    Arrays.fill(wanted, true);
    Map<Integer, Throwable> thrown = runInJava(body, out.length);
    assertThat(thrown.size()).as("items of seed %s that throw", seed).isLessThan(out.length);
    long[] expected = out.clone();

    Arrays.fill(out, 0);
    thrown.keySet().forEach(item -> wanted[item] = false);
    device.forEach(out.length, body);
    for (int item = 0; item < out.length; item++) {
      assertThat(out[item])
          .as("seed %s, program %s, item %s", seed, item / ITEMS, item % ITEMS)
          .isEqualTo(expected[item]);
    }
    thrown.forEach(
        (item, java) -> {
          Arrays.fill(wanted, false);
          wanted[item] = true;
          Throwable found = catchThrowable(() -> device.forEach(out.length, body));
          assertThat(found).as("seed %s, item %s", seed, item).isExactlyInstanceOf(java.getClass());
          lineOf(java)
              .ifPresent(
                  line ->
                      assertThat(found)
                          .as("seed %s", seed)
                          .hasMessage("%s (item %s, %s)", java.getMessage(), item, line));
        });
  }

  /** Long code must not become deep code, which would overflow the stack of a driver's compiler. */
  @Test
  void longMethodsRunOrAreRefused() throws Exception {
    String wide =
        "switch (i) { "
            + repeat(400, "case %d: ")
            + "r++; } r += i"
            + repeat(400, " ^ i * %d")
            + ";";
    int[] out = new int[500];
    Parallel.Body body = withBody("Wide", wide, out);
    IntStream.range(0, out.length).forEach(body::run);
    int[] expected = out.clone();
    Arrays.fill(out, 0);
    try (Parallel device = Engines.device()) {
      device.forEach(out.length, body);
      assertThat(out).isEqualTo(expected);
      try (Parallel jvm = Parallel.open("java")) {
        jvm.forEach(1, withBody("Tall", repeat(2000, "if (r + i == %d) r++; "), out));
        assertThat(out[0]).isEqualTo(2000);
      }
      Parallel.Body deep =
          withBody("Deep", repeat(300, "if (i == %d) r = 1; else ") + "r = 2;", out);
      assertThatThrownBy(() -> device.forEach(1, deep))
          .hasMessageStartingWith("Deep.java:1: a kernel cannot nest more than 128");
    }
  }

  private static String repeat(int times, String format) {
    return IntStream.range(0, times)
        .mapToObj(i -> String.format(Locale.ROOT, format, i))
        .collect(Collectors.joining());
  }

  private Parallel.Body withBody(String name, String statements, int[] out) throws Exception {
    String source =
        "public class %s { public static dev.kernwell.parallel.Parallel.Body body(int[] out) { return i -> { int r = 0; %s out[i] = r; }; } }";
    return (Parallel.Body)
        compile(name, source.formatted(name, statements), "-g")
            .getMethod("body", int[].class)
            .invoke(null, out);
  }

  /** This needs no driver's compiler, so it can try many more programs and arguments. */
  @Test
  void theProverKeepsEveryCheckThatFailsInJava() throws Exception {
    int programs = 20;
    int failures = 0;
    for (long seed = -Integer.getInteger("proofs", 4); seed < 0; seed++) {
      Class<?> compiled = compile(seed, programs);
      for (int n : new int[] {1, 17, 63, 64, 65, -3, 1 << 30, Integer.MIN_VALUE}) {
        boolean[] wanted = new boolean[programs * ITEMS];
        Arrays.fill(wanted, true);
        Parallel.Body body = body(compiled, seed, new long[wanted.length], wanted, n);
        Launch launch =
            Launch.of(new JvmEngine(), body, Parallel.Body.class, body, 0, wanted.length);
        Set<String> doubted =
            Prover.prove(launch.routine(), launch.ints()).checks().stream()
                .map(
                    site ->
                        Site.lineOf(launch.translation().sites().get(site - 1).frames())
                            .orElseThrow())
                .collect(Collectors.toSet());
        for (Throwable java : runInJava(body, wanted.length).values()) {
          if (lineOf(java).isPresent()) {
            assertThat(doubted).as("seed %s, n = %s", seed, n).contains(lineOf(java).get());
            failures++;
          }
        }
      }
    }
    assertThat(failures).isGreaterThan(100);
  }

  /** Nothing if the JDK's own code threw so often that the JVM stopped recording its stack. */
  private static Optional<String> lineOf(Throwable thrown) {
    return Site.lineOf(List.of(thrown.getStackTrace()));
  }

  private static Map<Integer, Throwable> runInJava(Parallel.Body body, int items) {
    Map<Integer, Throwable> thrown = new TreeMap<>();
    for (int item = 0; item < items; item++) {
      try {
        body.run(item);
      } catch (ArithmeticException | ArrayIndexOutOfBoundsException e) {
        thrown.put(item, e);
      }
    }
    return thrown;
  }

  /** Every other class has no names for its variables, as when javac is run with no options. */
  private Class<?> compile(long seed, int programs) throws Exception {
    return compile(
        "Programs",
        ProgramGenerator.generate(seed, programs),
        seed % 2 == 0 ? "-g" : "-g:source,lines");
  }

  private Class<?> compile(String name, String source, String option) throws Exception {
    Path own = Files.createTempDirectory(folder, name);
    Path file = Files.writeString(own.resolve(name + ".java"), source);
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, log, log, "-proc:none", option, file.toString());
    assertThat(status).as(log.toString(StandardCharsets.UTF_8)).isZero();
    return new URLClassLoader(new URL[] {own.toUri().toURL()}, getClass().getClassLoader())
        .loadClass(name);
  }

  /** A third of the inputs are edge values, a third are small, and a third are any bits at all. */
  private static Parallel.Body body(
      Class<?> programs, long seed, long[] out, boolean[] wanted, int n) throws Exception {
    double[] edges = {
      0,
      -0.0,
      1,
      -1,
      0.5,
      -2.5,
      0x1p31,
      -0x1p31,
      0x1p63,
      -0x1p63,
      1e-40,
      1e-310,
      3e38,
      Double.NaN,
      Double.POSITIVE_INFINITY,
      Double.NEGATIVE_INFINITY
    };
    Random random = new Random(seed);
    double[] doubles = new double[ITEMS];
    float[] floats = new float[ITEMS];
    long[] longs = new long[ITEMS];
    int[] ints = new int[ITEMS];
    for (int i = 0; i < ITEMS; i++) {
      double[] picks =
          random
              .doubles(4)
              .map(u -> u < 0.5 ? edges[(int) (2 * u * edges.length)] : 300 * u - 225)
              .toArray();
      boolean anyBits = random.nextInt(3) == 0;
      doubles[i] = anyBits ? Double.longBitsToDouble(random.nextLong()) : picks[0];
      floats[i] = anyBits ? Float.intBitsToFloat(random.nextInt()) : (float) picks[1];
      longs[i] = anyBits ? random.nextLong() : (long) picks[2];
      ints[i] = anyBits ? random.nextInt() : (int) picks[3];
    }
    Method body =
        Arrays.stream(programs.getMethods())
            .filter(each -> each.getName().equals("body"))
            .findFirst()
            .orElseThrow();
    return (Parallel.Body) body.invoke(null, out, wanted, n, ints, longs, floats, doubles);
  }
}
