package dev.kernwell.internal.device;

import dev.kernwell.internal.ffi.Cl;
import dev.kernwell.internal.ffi.DriverCalls;
import dev.kernwell.internal.ffi.DriverSettings;
import dev.kernwell.internal.ffi.DriverStacks;
import dev.kernwell.internal.ffi.Loader;
import dev.kernwell.internal.ffi.SignalGuard;
import dev.kernwell.internal.ffi.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One installed driver, with the devices that it listed. */
public final class DriverPlatform {
  private static final long ALL_DEVICE_TYPES = 0xFFFFFFFFL;

  public final int index;
  public final long id;
  private final List<DriverDevice> devices = new ArrayList<>();
  private @Nullable String problem;

  private DriverPlatform(long id, int index, boolean listed) {
    this.id = id;
    this.index = index;
    String call = Cl.GET_DEVICE_IDS.symbol();
    DriverCalls.Lister lister =
        (capacity, handles, count) ->
            Cl.GET_DEVICE_IDS.status(id, ALL_DEVICE_TYPES, capacity, handles, count);
    try {
      for (long device : DriverCalls.list(call, emptyOn(Status.CL_DEVICE_NOT_FOUND, lister))) {
        devices.add(
            new DriverDevice(
                this, device, listed ? index + ":" + devices.size() : Simulator.SELECTOR));
      }
    } catch (RuntimeException broken) {
      problem = broken.getMessage();
    }
  }

  /** Loads OpenCL and lists its platforms. Only one thread may do so, or PoCL fails. */
  public static List<DriverPlatform> discover() {
    List<DriverPlatform> listed =
        openLoader()
            ? SignalGuard.around(() -> DriverStacks.around(DriverPlatform::list))
            : List.of();
    return Simulator.REPLACES_ALL ? ofSimulator(0).stream().toList() : listed;
  }

  /** Oclgrind's platform, if it is installed. It must follow {@link #discover}. */
  public static Optional<DriverPlatform> ofSimulator(int index) {
    return Loader.isOpen()
        ? SignalGuard.around(
            () ->
                Simulator.platform().stream()
                    .mapToObj(id -> new DriverPlatform(id, index, false))
                    .findFirst())
        : Optional.empty();
  }

  private static boolean openLoader() {
    try {
      if (!Loader.open()) {
        return false;
      }
    } catch (IllegalCallerException denied) {
      Module module = DriverPlatform.class.getModule();
      throw new IllegalStateException(
          "Kernwell needs native access to call OpenCL: run java with --enable-native-access="
              + (module.isNamed() ? module.getName() : "ALL-UNNAMED"),
          denied);
    }
    // The loader opens its drivers at the first call into it, which is yet to come.
    DriverSettings.beforeLoading();
    return true;
  }

  private static List<DriverPlatform> list() {
    List<DriverPlatform> platforms = new ArrayList<>();
    DriverCalls.Lister lister =
        emptyOn(Status.CL_PLATFORM_NOT_FOUND_KHR, Cl.GET_PLATFORM_IDS::status);
    for (long id : DriverCalls.list(Cl.GET_PLATFORM_IDS.symbol(), lister)) {
      platforms.add(new DriverPlatform(id, platforms.size(), true));
    }
    DriverSettings.afterLoading();
    return platforms;
  }

  /** OpenCL reports an empty list as an error, which this turns into a count of zero. */
  private static DriverCalls.Lister emptyOn(Status notFound, DriverCalls.Lister lister) {
    return (capacity, handles, count) -> {
      int status = lister.list(capacity, handles, count);
      return Status.of(status) == notFound ? 0 : status;
    };
  }

  public List<DriverDevice> devices() {
    return devices;
  }

  /** Why the driver could not list its devices, if it could not. */
  public Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  /** Returns a property, or empty text if the driver does not answer. */
  public String text(PlatformProperty property) {
    return (String) property.read(id).orElse("");
  }
}
