package dev.kernwell.books;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The encoding, decimal mark and sheet of a file, where its content does not tell them. Immutable.
 */
public final class FileFormat {
  private static final FileFormat STANDARD = new FileFormat(StandardCharsets.UTF_8, null, null);

  final Charset encoding;
  final @Nullable DecimalMark decimalMark;
  final @Nullable String sheet;

  private FileFormat(Charset encoding, @Nullable DecimalMark decimalMark, @Nullable String sheet) {
    this.encoding = encoding;
    this.decimalMark = decimalMark;
    this.sheet = sheet;
  }

  /** Returns UTF-8, with the decimal mark and the sheet taken from the file's content. */
  public static FileFormat standard() {
    return STANDARD;
  }

  /** Returns this format with another text encoding ({@code --encoding}). */
  public FileFormat withEncoding(Charset encoding) {
    return new FileFormat(Objects.requireNonNull(encoding), decimalMark, sheet);
  }

  /** Returns this format with the mark that settles a number such as 1,234 ({@code --decimal}). */
  public FileFormat withDecimalMark(DecimalMark mark) {
    return new FileFormat(encoding, Objects.requireNonNull(mark), sheet);
  }

  /** Returns this format with the name of the workbook's sheet to read ({@code --sheet}). */
  public FileFormat withSheet(String name) {
    return new FileFormat(encoding, decimalMark, Objects.requireNonNull(name));
  }

  FileFormat withAnySheet() {
    return new FileFormat(encoding, decimalMark, null);
  }
}
