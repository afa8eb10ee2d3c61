package dev.kernwell;

import dev.kernwell.internal.ffi.Cl;
import dev.kernwell.internal.ffi.DriverSettings;
import dev.kernwell.internal.ffi.DriverStacks;
import dev.kernwell.internal.ffi.Loader;
import dev.kernwell.internal.ffi.SignalGuard;
import dev.kernwell.internal.ffi.Status;
import dev.kernwell.internal.info.DriverAdvice;
import dev.kernwell.internal.info.PlatformProperty;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One installed OpenCL driver. Platforms are thread-safe and live as long as the process. */
public final class Platform {
  private static final long ALL_DEVICE_TYPES = 0xFFFFFFFFL;

  private static @Nullable List<Platform> discovered;

  final long id;
  private final int index;
  private final List<Device> devices = new ArrayList<>();
  private @Nullable String problem;

  private Platform(long id, int index) {
    this.id = id;
    this.index = index;
  }

  /**
   * Every platform, in the loader's order. The first call loads OpenCL.
   *
   * @return an empty list if there is no loader or no driver; {@link #advice()} then says why
   */
  public static synchronized List<Platform> all() {
    // Synchronized also because PoCL fails when threads race its first clGetDeviceIDs.
    if (discovered == null) {
      boolean loaded = openLoader();
      discovered =
          loaded ? SignalGuard.around(() -> DriverStacks.around(Platform::discover)) : List.of();
    }
    return discovered;
  }

  /**
   * What to install or register so that more devices appear, one sentence for each fault: no
   * loader, no driver, or a GPU driver that the loader has not been told about. Empty if all is
   * well.
   */
  public static List<String> advice() {
    return DriverAdvice.of(all().stream().map(Platform::vendor).toList(), !Device.all().isEmpty());
  }

  private static boolean openLoader() {
    try {
      if (!Loader.open()) {
        return false;
      }
    } catch (IllegalCallerException denied) {
      Module module = Platform.class.getModule();
      throw new IllegalStateException(
          "Kernwell needs native access to call OpenCL: run java with --enable-native-access="
              + (module.isNamed() ? module.getName() : "ALL-UNNAMED"),
          denied);
    }
    // The loader opens its drivers at the first call into it, which is yet to come.
    DriverSettings.discourageSignalHandlers();
    DriverSettings.keepValuesAcrossBarriers();
    DriverSettings.addNoBarriers();
    return true;
  }

  private static List<Platform> discover() {
    long[] ids;
    try {
      ids = DriverCalls.list(Cl.GET_PLATFORM_IDS.symbol(), Cl.GET_PLATFORM_IDS::status);
    } catch (OpenClException e) {
      if (Status.of(e.status()) == Status.CL_PLATFORM_NOT_FOUND_KHR) {
        return List.of();
      }
      throw e;
    }
    List<Platform> platforms = new ArrayList<>();
    for (long id : ids) {
      Platform platform = new Platform(id, platforms.size());
      platform.discoverDevices();
      platforms.add(platform);
    }
    return List.copyOf(platforms);
  }

  private void discoverDevices() {
    try {
      DriverCalls.Lister lister =
          (capacity, handles, count) ->
              Cl.GET_DEVICE_IDS.status(id, ALL_DEVICE_TYPES, capacity, handles, count);
      for (long device : DriverCalls.list(Cl.GET_DEVICE_IDS.symbol(), lister)) {
        devices.add(new Device(this, device, index + ":" + devices.size(), null));
      }
    } catch (OpenClException e) {
      problem = Status.of(e.status()) == Status.CL_DEVICE_NOT_FOUND ? null : e.getMessage();
    }
  }

  /** The platform's place in {@link #all()}, and the first number of its devices' selectors. */
  public int index() {
    return index;
  }

  /** The platform's name; empty if the driver does not answer. */
  public String name() {
    return text(PlatformProperty.NAME);
  }

  /** Who made the driver. */
  public String vendor() {
    return text(PlatformProperty.VENDOR);
  }

  /** The OpenCL version, followed by the driver's own details. */
  public String version() {
    return text(PlatformProperty.VERSION);
  }

  /** The platform's devices, in the driver's order. */
  public List<Device> devices() {
    return Collections.unmodifiableList(devices);
  }

  /** Why the driver could not list its devices, if it could not. */
  public Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  /** Every property that the driver answers, in the form of {@link Device#properties()}. */
  public Map<String, Object> properties() {
    Map<String, Object> all = new LinkedHashMap<>();
    for (PlatformProperty property : PlatformProperty.values()) {
      property.read(id).ifPresent(value -> all.put(property.specName(), value));
    }
    return Collections.unmodifiableMap(all);
  }

  private String text(PlatformProperty property) {
    return (String) property.read(id).orElse("");
  }

  @Override
  public String toString() {
    return name();
  }
}
