package dev.kernwell.spark;

import dev.kernwell.Device;
import dev.kernwell.DeviceType;
import dev.kernwell.NoSuchDeviceException;
import dev.kernwell.Platform;
import java.util.List;
import java.util.Locale;

/** Finds the OpenCL device behind the address of a Spark {@code gpu} resource. */
final class AssignedGpu {
  private AssignedGpu() {}

  /** Counts only the best GPU's platform, so that an integrated GPU does not shift the indices. */
  static Device find(String address) {
    List<Device> devices = Device.all().isEmpty() ? List.of() : Device.best().platform().devices();
    return among(devices.stream().filter(d -> d.type() == DeviceType.GPU).toList(), address);
  }

  /** Takes an address for an index from 0, or for a UUID as nvidia-smi prints it. */
  static Device among(List<Device> gpus, String address) {
    String uuid = address.toLowerCase(Locale.ROOT).replaceFirst("^gpu-", "");
    for (int i = 0; i < gpus.size(); i++) {
      Device gpu = gpus.get(i);
      if (address.equals(String.valueOf(i))
          || uuid.equals(gpu.properties().get("CL_DEVICE_UUID_KHR"))) {
        return gpu;
      }
    }
    throw new NoSuchDeviceException(
        "Spark assigned the GPU '%s' to this task, but OpenCL shows %s here. Install the GPU's"
                .formatted(address, gpus.isEmpty() ? "no GPU" : "only " + gpus)
            + " OpenCL driver on the executors, and have the discovery script list indices from 0"
            + " or UUIDs. "
            + String.join(" ", Platform.advice()));
  }
}
