package dev.kernwell.cli.python;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * The run from which the wheel's AOT cache learns its classes. Java loads all of them as it starts,
 * so this leaves out Parquet, which frames do not need.
 */
final class AotTraining {
  private AotTraining() {}

  /** Takes the folder of the examples, and a folder to write in. */
  static void main(String[] arguments) throws IOException {
    try (Pricers pricers = new Pricers(new String[0]);
        Arena arena = Arena.ofShared()) {
      ArrayCall put =
          new ArrayCall(pricers, "price", 1, arena.allocate(Double.BYTES, Double.BYTES).address());
      put.word("type", "put");
      Map.of("spot", 36.0, "strike", 40.0, "expiry", 1.0, "rate", 0.06, "volatility", 0.2)
          .forEach(put::number);
      put.work();

      String book = Path.of(arguments[0], "book.csv").toString();
      CommandCall fromText = new CommandCall(pricers, "price", new String[] {book});
      fromText.run();
      MemorySegment stream = arena.allocate(fromText.outputBytes());
      fromText.moveOutputTo(stream.address());
      Path arrow =
          Files.write(Path.of(arguments[1], "book.arrows"), stream.toArray(ValueLayout.JAVA_BYTE));
      new CommandCall(pricers, "price", new String[] {arrow.toString()}).run();
    }
  }
}
