package dev.kernwell.cli.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.kernwell.Device;
import dev.kernwell.cli.Cli;
import dev.kernwell.cli.Cli.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DevicesCommandTest {
  private final Device cpu = Device.select("cpu");

  @TempDir Path vendors;

  private Result withOnlyTheseDrivers(String selector, Object... arguments) throws Exception {
    ProcessBuilder process = Cli.process(List.of(), arguments);
    process.environment().remove("OCL_ICD_FILENAMES");
    process.environment().put("OCL_ICD_VENDORS", vendors + "/");
    process.environment().put("KERNWELL_DEVICE", selector);
    return Cli.finish(process);
  }

  private static JsonObject json(String text) {
    return JsonParser.parseString(text).getAsJsonObject();
  }

  private static JsonObject element(JsonObject parent, String list, int index) {
    return parent.getAsJsonArray(list).get(index).getAsJsonObject();
  }

  @Test
  void theTableIsShortAndAllAddsDecodedProperties() {
    Result table = Cli.run("devices");
    assertThat(table.exitCode()).isZero();
    assertThat(table.out())
        .hasLineCount(Device.all().size() + 3)
        .containsPattern(cpu.selector() + " +CPU +\\Q" + cpu.name() + "\\E +" + cpu.computeUnits());

    assertThat(Cli.run("devices", "--all").out())
        .startsWith(table.out())
        .containsPattern("CL_DEVICE_TYPE +CL_DEVICE_TYPE_CPU")
        .containsPattern("CL_DEVICE_GLOBAL_MEM_SIZE +\\d+ \\([\\d.]+ GiB\\)");
  }

  @Test
  void jsonHasNineTenthsOfWhatClinfoHasWithTheSameValues() throws Exception {
    assumeTrue(Files.isExecutable(Path.of("/usr/bin/clinfo")), "needs clinfo");
    int platform = cpu.platform().index();
    int device = cpu.platform().devices().indexOf(cpu);
    JsonObject clinfo = json(Cli.finish(new ProcessBuilder("/usr/bin/clinfo", "--json")).out());
    JsonObject expected = element(element(clinfo, "devices", platform), "online", device);
    JsonObject report = json(Cli.run("devices", "--json").out());
    JsonObject actual = element(element(report, "platforms", platform), "devices", device);

    List<String> names =
        expected.keySet().stream().filter(key -> key.startsWith("CL_DEVICE_")).toList();
    List<String> covered = names.stream().filter(actual::has).toList();
    assertThat(names).hasSizeGreaterThan(90);
    assertThat(covered.size())
        .as("%s of %s", covered, names)
        .isGreaterThanOrEqualTo(Math.ceilDiv(9 * names.size(), 10));
    for (String name : covered) {
      JsonElement theirs = expected.get(name);
      List<String> ours = words(actual.get(name));
      if (name.matches(".*_(ALL_VERSIONS|WITH_VERSION|FEATURES)")) {
        assertThat(lastOfEachName(ours)).as(name).isEqualTo(words(theirs));
      } else if (name.equals("CL_DEVICE_DOUBLE_FP_CONFIG")) {
        // clinfo leaves one of the bits that PoCL sets here unnamed.
        assertThat(ours)
            .containsAll(words(theirs))
            .hasSize(Long.bitCount(theirs.getAsJsonObject().get("raw").getAsLong()));
      } else {
        assertThat(ours).as(name).isEqualTo(words(theirs));
      }
    }
  }

  /** clinfo keys versions by their name, and a parser keeps the last of a repeated key. */
  private static List<String> lastOfEachName(List<String> namedVersions) {
    Map<String, String> byName = new LinkedHashMap<>();
    namedVersions.forEach(entry -> byName.put(entry.replaceFirst(" \\S+$", ""), entry));
    return List.copyOf(byName.values());
  }

  /** A value as a list of texts, without the raw number that clinfo gives beside a decoded one. */
  private static List<String> words(JsonElement value) {
    if (value.isJsonPrimitive()) {
      return List.of(value.getAsString().strip());
    }
    List<String> words = new ArrayList<>();
    if (value.isJsonArray()) {
      value.getAsJsonArray().forEach(each -> words.addAll(words(each)));
      return words;
    }
    for (var member : value.getAsJsonObject().entrySet()) {
      if (member.getValue().isJsonObject()) {
        words.add(member.getKey() + " " + words(member.getValue()).getFirst());
      } else if (!member.getKey().strip().equals("raw")) {
        words.addAll(words(member.getValue()));
      }
    }
    return words;
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void noDriverIsANormalAnswerExceptWhereOneIsNeeded() throws Exception {
    Result table = withOnlyTheseDrivers("", "devices");
    assertThat(table.exitCode()).isZero();
    assertThat(table.out()).contains("* java");
    assertThat(table.err()).contains("apt install ocl-icd-libopencl1 pocl-opencl-icd");

    Result fission = withOnlyTheseDrivers("", "bench", "fission");
    assertThat(fission.exitCode()).isEqualTo(3);
    assertThat(fission.err()).contains("pocl-opencl-icd");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aBrokenPlatformHidesNothing() throws Exception {
    assumeTrue(Files.isExecutable(Path.of("/usr/bin/gcc")), "needs gcc");
    String stub = "../compute/src/test/resources/dev/kernwell/stub_driver.c";
    String library = vendors.resolve("libstub.so").toString();
    Result gcc = Cli.finish(new ProcessBuilder("gcc", "-shared", "-fPIC", "-o", library, stub));
    assertThat(gcc.exitCode()).as(gcc.err()).isZero();
    Files.writeString(vendors.resolve("stub.icd"), library);

    Result table = withOnlyTheseDrivers("", "devices");
    assertThat(table.exitCode()).isZero();
    assertThat(table.out()).contains("Ext CPU").containsPattern("\\* \\d:2 +GPU +Discrete GPU");
    assertThat(table.err()).contains("(Broken) is broken", "CL_OUT_OF_HOST_MEMORY");

    Result mistyped = withOnlyTheseDrivers("abacus", "devices", "--json");
    assertThat(json(mistyped.out()).getAsJsonArray("platforms")).hasSize(3);
    assertThat(mistyped.out()).contains("\"error\"").doesNotContain("\"default\": true");
    assertThat(mistyped.err()).contains("KERNWELL_DEVICE selects none");
  }
}
