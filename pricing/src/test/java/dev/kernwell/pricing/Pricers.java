package dev.kernwell.pricing;

import dev.kernwell.Device;
import dev.kernwell.DeviceSelector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The engines under test. Pricers stay open for the whole run, since builds are slow. */
enum Pricers {
  JVM,
  OPENCL;

  private final Map<List<Object>, Pricer> opened = new HashMap<>();

  /** The device in KERNWELL_DEVICE, or the best; with none, the test fails. */
  static Device device() {
    return Device.select(DeviceSelector.fromEnvironment().toString());
  }

  Pricer auto() {
    return of(Method.auto(), Precision.DOUBLE);
  }

  Pricer of(Method method, Precision precision) {
    return opened.computeIfAbsent(
        List.of(method, precision), _ -> builder().method(method).precision(precision).open());
  }

  Pricer.Builder builder() {
    return Pricer.builder().device(this == JVM ? "java" : device().selector());
  }
}
