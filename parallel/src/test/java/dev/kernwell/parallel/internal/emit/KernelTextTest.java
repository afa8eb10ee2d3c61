package dev.kernwell.parallel.internal.emit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernwell.Range;
import dev.kernwell.Session;
import dev.kernwell.parallel.Parallel;
import dev.kernwell.parallel.internal.ir.Routine;
import dev.kernwell.parallel.internal.prove.Doubts;
import dev.kernwell.parallel.internal.prove.Prover;
import dev.kernwell.parallel.internal.translate.Translator;
import org.junit.jupiter.api.Test;

/** What a person sees who reads the generated code. Line numbers are replaced by N. */
class KernelTextTest {
  private static String text(boolean proved, Precision precision, Parallel.Body body) {
    Routine routine = new Translator(1, 0).translate(body, Parallel.Body.class).routine();
    return KernelText.of(
            routine,
            proved ? Doubts.NONE : Prover.everything(routine),
            precision,
            Layout.SPREAD,
            false)
        .source()
        .replaceAll("KernelTextTest.java:\\d+", "N");
  }

  @Test
  void rowSums() {
    float[] matrix = {};
    float[] sums = {};
    int n = sums.length;
    Parallel.Body body =
        row -> {
          float sum = 0;
          for (int k = 0; k < n; k++) {
            sum += matrix[row * n + k];
          }
          sums[row] = sum;
        };
    assertThat(text(true, Precision.EXACT, body))
        .isEqualTo(
            """
        #pragma OPENCL FP_CONTRACT OFF

        kernel void java_rowSums(int n, global float* matrix, global float* sums, int count) {
          int row = get_global_id(0);
          if (row >= count) return;
          float sum = 0.0f;  // N
          int k = 0;
          while (k < n) {
            sum = sum + matrix[row * n + k];  // N
            k = k + 1;  // N
          }
          sums[row] = sum;  // N
        }
        """);
    assertThat(text(false, Precision.EXACT, body))
        .contains(
            "int_add(int_multiply(row, n), k)",
            "if (!in_bounds(row, sumsLength)) { report_fault(fault, 2, row, sumsLength, row, 0, 0); return; }");
  }

  /** Any device can run NVIDIA's text, so this tests it where there is no such GPU. */
  @Test
  void disguisedLongsKeepTheirValues() {
    int[] ints = {0, 7, -1, Integer.MIN_VALUE, Integer.MAX_VALUE};
    long[] longs = new long[ints.length];
    Parallel.Body body =
        i -> {
          long[] own = new long[2];
          own[i & 1] = ints[i];
          longs[i] = ints[i] == 7 ? 0 : own[0] + own[1];
        };
    Routine routine = new Translator(1, 0).translate(body, Parallel.Body.class).routine();
    KernelText text = KernelText.of(routine, Doubts.NONE, Precision.FAST, Layout.SPREAD, true);
    assertThat(text.source())
        .contains("own[cleared] = long_zero();", "int_to_long(ints[i])")
        .doesNotContain("0L", "(long)");
    try (Session session = Session.open()) {
      var out = session.upload(longs);
      session
          .build(text.source())
          .kernel(text.name())
          .launch(Range.of(ints.length), session.upload(ints), out, ints.length);
      assertThat(out.read()).containsExactly(0, 0, -1, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }
  }

  @Test
  void floatsAreDividedAsTheDeviceAllows() {
    float[] x = {};
    Parallel.Body body = i -> x[i] = (float) Math.sqrt(x[i]) / (float) Math.exp(x[i]);
    assertThat(text(true, Precision.EXACT, body))
        .contains("sqrt(x[i]) / (float) double_exp((double) x[i])");
    assertThat(text(true, Precision.FAST, body)).contains("sqrt(x[i]) / exp(x[i])");
    assertThat(text(true, Precision.THROUGH_DOUBLES, body))
        .contains("(float) ((double) (float) sqrt((double) x[i]) / (double) (float) double_exp(");
  }
}
