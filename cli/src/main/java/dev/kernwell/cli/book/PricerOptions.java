package dev.kernwell.cli.book;

import dev.kernwell.DeviceSelector;
import dev.kernwell.cli.common.DeviceOptions;
import dev.kernwell.pricing.Method;
import dev.kernwell.pricing.Precision;
import dev.kernwell.pricing.Pricer;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say how and where options are priced. */
public final class PricerOptions {
  private static final int DEFAULT_STEPS = 256;

  enum MethodName {
    AUTO,
    CRR,
    LR
  }

  @Option(
      names = "--method",
      paramLabel = "auto|crr|lr",
      description =
          "auto (default) is the most accurate for its time; crr and lr are the textbook trees.")
  private MethodName method = MethodName.AUTO;

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "The steps of crr or lr, 1 to 100,000. Default: " + DEFAULT_STEPS + ".")
  private @Nullable Integer steps;

  @Option(names = "--precision", paramLabel = "double|single", description = "Default: double.")
  private Precision precision = Precision.DOUBLE;

  @Mixin private DeviceOptions devices;

  /** Checks the flags, and opens nothing yet. */
  public Pricer.Builder builder() {
    Pricer.Builder builder =
        Pricer.builder().device(devices.selector()).method(method()).precision(precision);
    devices.split().ifPresent(builder::split);
    devices.threads().ifPresent(builder::threads);
    return builder;
  }

  /** Is like {@link #builder} for a job whose calls are too small for a GPU to pay. */
  Pricer.Builder builderForSmallCalls() {
    boolean leftOpen = devices.selector().isAuto() && devices.split().isEmpty();
    return leftOpen ? builder().device(DeviceSelector.parse("java")) : builder();
  }

  private Method method() {
    if (method == MethodName.AUTO && steps != null) {
      throw new IllegalArgumentException(
          "--steps needs --method crr or --method lr; auto chooses its own steps");
    }
    int count = steps == null ? DEFAULT_STEPS : steps;
    return switch (method) {
      case AUTO -> Method.auto();
      case CRR -> Method.crr(count);
      case LR -> Method.lr(count);
    };
  }

  /** Returns the work of a price over that of the method auto, roughly and at least 1. */
  double workPerPrice() {
    return steps == null ? 1 : Math.max(1, Math.pow(steps / 400.0, 1.5));
  }

  /** Returns the bound on the threads, or else the number of processors. */
  int threads() {
    return devices.threads().orElse(Runtime.getRuntime().availableProcessors());
  }

  boolean boundsThreads() {
    return devices.threads().isPresent();
  }

  String describe() {
    return "method " + method() + ", " + precision.name().toLowerCase(Locale.ROOT) + " precision";
  }
}
