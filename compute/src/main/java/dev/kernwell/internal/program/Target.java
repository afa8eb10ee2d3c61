package dev.kernwell.internal.program;

import java.util.List;

/** The device and driver that a binary is for. Any difference makes it foreign. */
public record Target(
    String platform,
    String platformVersion,
    String device,
    String deviceVersion,
    String driverVersion) {
  /** Every component, in order. */
  public List<String> fields() {
    return List.of(platform, platformVersion, device, deviceVersion, driverVersion);
  }

  /** Compares without the method handles of a generated {@code equals}, which slow start-up. */
  public boolean matches(Target other) {
    return fields().equals(other.fields());
  }

  @Override
  public String toString() {
    return device + " (" + platform + ", driver " + driverVersion + ")";
  }
}
