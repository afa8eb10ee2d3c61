package dev.kernwell.selftest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernwell.Session;
import dev.kernwell.selftest.Message.Kind;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Runs doctored rows of the tables in this JVM. */
class TablesTest {
  @AutoClose private final Session session = Session.open();
  private final Rig rig = new Rig(session, _ -> {});

  @Test
  void aRowThatDoesNotCompileOrIsInaccurateFailsAlone() {
    MathFunction exp =
        MathFunction.ALL.stream().filter(f -> f.name().equals("exp")).findFirst().orElseThrow();
    KernelTable table =
        new KernelTable("t", () -> Real.FLOAT.source("samples.cl", "math.cl"), _ -> {});
    for (String expression : List.of("no_such(x)", "exp(x) * 1.000001f", "exp(x)")) {
      table.add(
          expression,
          "EVALUATE",
          expression,
          (rig, kernel) -> Sample.run(rig, kernel, 1, MathChecks.samples(Real.FLOAT, exp)));
    }

    List<Message> endings = table.checks().stream().map(check -> Worker.run(check, rig)).toList();

    assertThat(endings)
        .map(Message::kind)
        .containsExactly(Kind.WRONG, Kind.WRONG, Kind.WRONG, Kind.PASSED);
    assertThat(endings.get(2).text()).matches("index 0: for x = .* within 3.0 ulp, .* ulp off");
  }

  @Test
  void aRefusedHintIsASkipOnlyIfTheLoopCompilesWithoutIt() {
    assertThat(unrollWithRefusedHint("HINT for (uint i = 0; i < n; i++) dst[i] = i;"))
        .matches(
            ending -> ending.kind() == Kind.SKIPPED && ending.text().contains("older than 2.0"));
    assertThat(unrollWithRefusedHint("HINT for (;;) no_such_name++;").kind()).isEqualTo(Kind.WRONG);
  }

  private Message unrollWithRefusedHint(String code) {
    return Worker.run(
        new Check("t/hint", rig -> UnrollChecks.build(rig, code, "refused!", Optional.empty())),
        rig);
  }

  @Test
  void theBoundIsHeldToAFractionOfAnUlp() {
    BigDecimal truth = new BigDecimal(1.5).add(new BigDecimal(0x1p-54));

    assertThat(MathChecks.fault(Real.DOUBLE, truth, 3, 1.5 + 3 * 0x1p-52)).isEmpty();
    assertThat(MathChecks.fault(Real.DOUBLE, truth, 3, 1.5 - 3 * 0x1p-52))
        .get()
        .asString()
        .contains("3.25 ulp");
    assertThat(MathChecks.fault(Real.DOUBLE, truth, 0, 1.5)).isEmpty();
    assertThat(MathChecks.fault(Real.DOUBLE, truth, 0, 1.5 + 0x1p-52)).isPresent();
    assertThat(MathChecks.fault(Real.DOUBLE, truth, 16, Double.NaN)).isPresent();
  }
}
