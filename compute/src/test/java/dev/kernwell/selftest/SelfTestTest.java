package dev.kernwell.selftest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.kernwell.Device;
import dev.kernwell.DeviceSelector;
import dev.kernwell.selftest.CheckResult.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SelfTestTest {
  static final Device DEVICE = Device.select(DeviceSelector.fromEnvironment().toString());

  private final SelfTest all = SelfTest.of(DEVICE);

  @Test
  void oneCheckOfEveryKindPasses() {
    SelfTest some =
        all.only(
            "jvm/",
            "unroll/do/runtime/default",
            "unroll/while/continue/",
            "memory/map/1021",
            "memory/pinned/1021",
            "memory/fill/",
            "ids/3d/groups-and-offset",
            "local/scan/small",
            "atomic/int/cmpxchg",
            "vector/load-store/char/3",
            "convert/float/from-integer/rtz",
            "integer/rotate",
            "math/float/exp2",
            "math/double/log1p",
            "event/",
            "binary/",
            "reduce/sum/int",
            "lattice/double");
    List<CheckResult> heard = new ArrayList<>();

    List<CheckResult> results = some.run(heard::add);

    assertThat(results).isEqualTo(heard).map(CheckResult::name).isEqualTo(some.names());
    assertThat(results)
        .allSatisfy(
            result -> assertThat(result.status()).as(result.detail()).isEqualTo(Status.PASS));
  }

  @Test
  void hasTheTwentyFourUnrollKernels() {
    List<String> expected = new ArrayList<>();
    for (String loop : List.of("for", "while", "do")) {
      for (String bound : List.of("constant", "runtime")) {
        for (String hint : List.of("default", "1", "10", "100")) {
          expected.add(String.join("/", "unroll", loop, bound, hint));
        }
      }
    }
    assertThat(all.only("unroll/").names()).startsWith(expected.toArray(String[]::new));
  }

  @Test
  void namesAreUniqueAndNeedNoQuoting() {
    assertThat(all.names()).doesNotHaveDuplicates().allMatch(n -> n.matches("[a-z]+(/[\\w-]+)+"));
  }

  @Test
  void selectsByPrefix() {
    assertThat(all.only("lattice", "binary/").except("lattice/f", "math/").names())
        .containsExactly("binary/round-trip", "lattice/double");
  }

  @Test
  void refusesASelectionThatWouldPassByRunningNothing() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> all.only("unrol/"))
        .withMessageContainingAll("'unrol/'", "unroll/, memory/");
    assertThatIllegalArgumentException().isThrownBy(() -> all.except("maths/"));
    assertThatIllegalArgumentException().isThrownBy(() -> all.only("jvm/").except("jvm/"));
    assertThatIllegalArgumentException().isThrownBy(() -> all.withTimeLimit(Duration.ZERO));
  }
}
