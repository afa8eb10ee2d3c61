package dev.kernwell.cli.selftest;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.kernwell.cli.Cli;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SelfTestCommandTest {
  @TempDir Path folder;

  @Test
  void printsJsonAndWritesJunit() throws Exception {
    Path junit = folder.resolve("report.xml");

    Cli.Result run =
        Cli.run(
            "selftest",
            "--only",
            "memory/fill/",
            "--except",
            "memory/fill/long",
            "--json",
            "--junit",
            junit);

    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(run.err()).contains("Running 3 checks on ", "3 passed, 0 failed, 0 skipped");
    List<JsonElement> checks =
        JsonParser.parseString(run.out()).getAsJsonObject().getAsJsonArray("checks").asList();
    assertThat(checks).hasSize(3);
    JsonObject first = checks.getFirst().getAsJsonObject();
    assertThat(first.get("device").getAsString()).matches("\\d+:\\d+ .+");
    assertThat(first.get("name").getAsString()).isEqualTo("memory/fill/char");
    assertThat(first.get("status").getAsString()).isEqualTo("pass");
    assertThat(first.get("detail").getAsString()).isEmpty();
    assertThat(query(junit, "count(//testsuite[@tests=3][@failures=0]/testcase[not(*)])"))
        .isEqualTo("3");
  }

  @Test
  void aFailureIsShownAndExitsWithOne() throws Exception {
    Path junit = folder.resolve("report.xml");

    // No driver builds and runs a kernel in a nanosecond.
    Cli.Result run =
        Cli.run("selftest", "--only", "lattice/float", "--time-limit", "1e-9", "--junit", junit);

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out())
        .contains("FAIL lattice/float\n", "time limit")
        .containsPattern("lattice +0 +1 +0");
    assertThat(run.err()).contains("0 passed, 1 failed");
    assertThat(
            query(
                junit, "//testsuite[@failures=1]/testcase[@name='lattice/float']/failure/@message"))
        .contains("time limit");
  }

  @Test
  void listsNames() {
    assertThat(Cli.run("selftest", "--list", "--only", "lattice,binary").out())
        .isEqualToNormalizingNewlines("binary/round-trip\nlattice/float\nlattice/double\n");
  }

  @Test
  void refusesBadUsageBeforeRunningAnything() {
    assertRefused(2, "the names start with jvm/", "--only", "nothing");
    assertRefused(2, "time limit", "--time-limit", "0");
    assertRefused(3, "needs an OpenCL device", "--device", "java");
    assertRefused(3, "No OpenCL device matches", "--device", "9:9");
    assertRefused(2, "report.xml", "--junit", folder.resolve("missing/report.xml"));
  }

  private static void assertRefused(int code, String message, String flag, Object value) {
    Cli.Result run = Cli.run("selftest", flag, value);
    assertThat(run.exitCode()).as(run.err()).isEqualTo(code);
    assertThat(run.err()).contains(message).doesNotContain("Running");
  }

  private static String query(Path xml, String path) throws Exception {
    return XPathFactory.newInstance()
        .newXPath()
        .evaluate(
            path, DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(xml.toFile()));
  }
}
