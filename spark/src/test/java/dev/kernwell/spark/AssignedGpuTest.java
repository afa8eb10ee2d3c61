package dev.kernwell.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernwell.Device;
import dev.kernwell.NoSuchDeviceException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AssignedGpuTest {
  private final Device device = Device.best();

  @Test
  void anIndexCountsFromZero() {
    assertThat(AssignedGpu.among(List.of(device), "0")).isEqualTo(device);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "-0", "GPU-12345678-0000-0000-0000-000000000000"})
  void anotherAddressNeverFallsBack(String address) {
    assertThatThrownBy(() -> AssignedGpu.among(List.of(device), address))
        .isInstanceOf(NoSuchDeviceException.class)
        .hasMessageContainingAll(address, device.name());
  }
}
