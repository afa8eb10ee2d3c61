package dev.kernwell.cli.reduce;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kernwell.cli.Cli;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReduceCommandTest {
  @TempDir Path folder;

  private static Cli.Result reduce(Object... arguments) {
    return Cli.run(Stream.concat(Stream.of("reduce"), Arrays.stream(arguments)).toArray());
  }

  private static String answer(Object... arguments) {
    Cli.Result result = reduce(arguments);
    assertThat(result.exitCode()).as(result.err()).isZero();
    return result.out().strip();
  }

  private static void assertRefused(int exitCode, String cause, Object... arguments) {
    Cli.Result result = reduce(arguments);
    assertThat(result.err()).contains(cause);
    assertThat(result.exitCode()).isEqualTo(exitCode);
    assertThat(result.out()).isEmpty();
  }

  private static byte[] bytes(ByteOrder order, double... values) {
    ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * values.length).order(order);
    bytes.asDoubleBuffer().put(values);
    return bytes.array();
  }

  private Path npy(String dtype, String fortran, String shape, byte[] data) throws IOException {
    String header =
        "{'descr': %s, 'fortran_order': %s, 'shape': %s, }  \n".formatted(dtype, fortran, shape);
    String text = "\u0093NUMPY\1\0" + (char) header.length() + "\0" + header;
    return Files.writeString(
        Files.createTempFile(folder, "a", ".npy"), text + new String(data, ISO_8859_1), ISO_8859_1);
  }

  private Path csv(String text) throws IOException {
    return Files.writeString(folder.resolve("table.csv"), text);
  }

  @Test
  void everyOperationReadsNpyInEitherByteOrder() throws IOException {
    double[] values = {2, -3, 0.5, 8, -3, 8};
    for (Path file :
        List.of(
            npy("'<f8'", "False", "(6,)", bytes(LITTLE_ENDIAN, values)),
            npy("'>f8'", "False", "(2, 3)", bytes(BIG_ENDIAN, values)))) {
      assertThat(Stream.of("sum", "product", "min", "max", "argmin", "argmax"))
          .map(operation -> answer(operation, file))
          .containsExactly("12.5", "576.0", "-3.0", "8.0", "1", "3");
    }
    assertThat(answer("sum", npy("'<i4'", "False", "()", new byte[] {-2, -1, -1, -1})))
        .isEqualTo("-2");
  }

  @Test
  void javaADeviceItsPartsAndAllDevicesAgreeOnAFileOfSeveralBlocks() throws IOException {
    Random random = new Random(1);
    double[] values = new double[3 * NumberSource.BLOCK + 17];
    BigDecimal expected = BigDecimal.ZERO;
    for (int i = 0; i < values.length; i += 100) {
      values[i] = Math.scalb(random.nextGaussian(), random.nextInt(-60, 60));
      expected = expected.add(new BigDecimal(values[i]));
    }
    values[2 * NumberSource.BLOCK + 1] = 1e300;
    values[values.length - 1] = -1e300;
    Path file = Files.write(folder.resolve("values.bin"), bytes(LITTLE_ENDIAN, values));

    for (String where :
        List.of("--device=java", "--device=gpu,cpu", "--device=all", "--split=equally=1")) {
      String device = where.startsWith("--split") ? "--device=cpu" : "--threads=3";
      assertThat(Double.parseDouble(answer("sum", file, "--exact", "--type=f64", where, device)))
          .as(where)
          .isEqualTo(expected.doubleValue());
      assertThat(answer("argmin", file, "--type=f64", where, device))
          .isEqualTo(String.valueOf(values.length - 1));
    }
  }

  @Test
  void anOrdinarySumIsTheSameOnADeviceAndOnItsParts() throws IOException {
    double[] values = new Random(2).doubles(3L * NumberSource.BLOCK).toArray();
    Path file = npy("'<f8'", "False", "(" + values.length + ",)", bytes(LITTLE_ENDIAN, values));
    assertThat(answer("sum", file, "--device=cpu", "--split=equally=1"))
        .isEqualTo(answer("sum", file, "--device=cpu"));
  }

  @Test
  void aFileLargerThanTheHeapStreamsThroughWithNoDriver() throws Exception {
    Path file = folder.resolve("large.bin");
    long count = 100_000_000;
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.seek((count - 1) * Integer.BYTES);
      sparse.writeInt(Integer.reverseBytes(7));
    }
    ProcessBuilder process =
        Cli.process(List.of("-Xmx32m"), "reduce", "argmax", file, "--type=i32", "--device=java");
    process.environment().put("OCL_ICD_VENDORS", folder.toString());
    Cli.Result result = Cli.finish(process);
    assertThat(result.out().strip()).as(result.err()).isEqualTo(String.valueOf(count - 1));
  }

  @Test
  void readsAColumnAsPeopleSaveIt() throws IOException {
    Path file = csv("\uFEFFname;Amount\r\na;1.000.000,25\r\nb;\r\nc;20.000.000,5\r\n");
    Cli.Result result = reduce("sum", file, "--column", "amount");
    assertThat(result.out().strip()).isEqualTo("21000000.75");
    assertThat(result.err()).contains("empty cells skipped: 1");
    assertRefused(2, "--column", "sum", file);
    assertRefused(2, "line 3", "sum", csv("x\n1\noops\n"));
  }

  @Test
  void aBareListOfNumbersNeedsNoHeader() throws IOException {
    assertThat(answer("sum", csv("1.500000000000000000e+00\n2\n-0.25\n"))).isEqualTo("3.25");
    assertThat(answer("argmax", csv("9\r\n2\r\n"))).isEqualTo("0");
  }

  @Test
  void integersKeepEveryDigitOrSayWhyNot() throws IOException {
    Path file = csv("id\n9007199254740993\n2\n");
    assertThat(answer("sum", file, "--type", "i64")).isEqualTo("9007199254740995");
    assertThat(reduce("sum", file).err()).contains("--type i64");
    assertRefused(2, "does not fit in i32", "sum", file, "--type", "i32");
    assertRefused(1, "does not fit", "sum", csv("x\n9223372036854775807\n1\n"), "--type=i64");
  }

  @Test
  void readsStandardInput() {
    assertThat(Cli.runWithInput("x\n1e100\n1\n-1e100\n", "reduce", "sum", "-", "--exact").out())
        .isEqualToIgnoringNewLines("1.0");
    assertThat(Cli.runWithInput("\1\1\0\0\2\0\0\0", "reduce", "sum", "-", "--type=i32").out())
        .isEqualToIgnoringNewLines("259");
    assertThat(Cli.runWithInput("100\n200\n", "reduce", "sum", "-", "--type=i64").out())
        .isEqualToIgnoringNewLines("300");
    assertThat(Cli.runWithInput("\1\1\0\0\2", "reduce", "sum", "-", "--type=i32").err())
        .contains("truncated");
  }

  @Test
  void nothingHasASumButNoMinimum() throws IOException {
    Path empty = npy("'<f4'", "False", "(0,)", new byte[0]);
    assertThat(answer("sum", empty)).isEqualTo("0.0");
    assertThat(answer("product", empty)).isEqualTo("1.0");
    assertRefused(1, "empty", "min", empty);
  }

  @Test
  void aBadFileIsRefusedWithItsCause() throws IOException {
    byte[] four = bytes(LITTLE_ENDIAN, 1, 2, 3, 4);
    assertRefused(2, "promises 5 numbers", "sum", npy("'<f8'", "False", "(5,)", four));
    assertRefused(2, "promises 5 numbers", "sum", npy("'>f8'", "False", "(5,)", four));
    assertRefused(2, "more data", "sum", npy("'<f8'", "False", "(3,)", four));
    assertRefused(2, "dtype '<c16'", "sum", npy("'<c16'", "False", "(2,)", four));
    assertRefused(2, "records", "sum", npy("[('a', '<f8')]", "False", "(4,)", four));
    assertRefused(2, "shape", "sum", npy("'<f8'", "False", "(4611686018427387904,)", four));
    Path transposed = npy("'<f8'", "True", "(2, 2)", four);
    assertRefused(2, "Fortran", "argmin", transposed);
    assertThat(answer("sum", transposed)).isEqualTo("10.0");
    assertRefused(2, "holds f64, not f32", "sum", transposed, "--type=f32");
    Files.write(transposed, Arrays.copyOf(Files.readAllBytes(transposed), 20));
    assertRefused(2, "truncated", "sum", transposed);

    Path raw = Files.write(folder.resolve("odd.bin"), new byte[9]);
    assertRefused(2, "not a multiple of 8", "sum", raw, "--type=f64");
    assertRefused(2, "--type", "sum", raw);
    assertRefused(2, "no such file", "sum", folder.resolve("absent.npy"));
    assertRefused(2, "folder", "sum", folder);
  }

  @Test
  void flagsThatCannotWorkAreRefused() throws IOException {
    Path file = csv("x\n1\n");
    assertRefused(2, "--exact applies to sum", "max", file, "--exact");
    assertRefused(3, "--threads", "sum", file, "--device=java", "--split=equally=1");
    assertRefused(3, "nonesuch", "sum", file, "--device=nonesuch");
  }
}
