import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Writes a workbook of one put to the file named, for scripts/check-install. */
void main(String[] args) throws IOException {
  String[] names = {"type", "spot", "strike", "expiry", "rate", "volatility"};
  double[] terms = {36, 40, 1, 0.06, 0.2};
  try (OutputStream out = Files.newOutputStream(Path.of(args[0]));
      Workbook workbook = new Workbook(out, "Kernwell", "1.0")) {
    Worksheet sheet = workbook.newWorksheet("Book");
    for (int column = 0; column < names.length; column++) {
      sheet.value(0, column, names[column]);
    }
    sheet.value(1, 0, "put");
    for (int i = 0; i < terms.length; i++) {
      sheet.value(1, i + 1, terms[i]);
    }
  }
}
