package dev.kernwell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class NoDriverTest {
  private static final String INSTALL = "apt install ocl-icd-libopencl1 pocl-opencl-icd";

  @TempDir Path vendors;

  static void printRefusal() {
    assertThat(Device.all()).isEmpty();
    assertThat(DeviceSelector.parse("auto").resolve().devices()).isEmpty();
    assertThat(DeviceSelector.parse("gpu,java").resolve().fallback())
        .contains("No device matches 'gpu'; using the JVM.");
    System.out.println(
        catchThrowableOfType(NoSuchDeviceException.class, Session::open).getMessage());
  }

  private String refusal(FreshJvm jvm) {
    return jvm.withDriversIn(vendors).run(NoDriverTest.class, "printRefusal");
  }

  @Test
  void noDriverSaysWhatToInstall() {
    assertThat(refusal(new FreshJvm())).contains("No OpenCL driver offers a device", INSTALL);
  }

  @ParameterizedTest
  @ValueSource(strings = {"libNoSuchLoader.so", "libm.so.6"})
  void noLoaderSaysWhatToInstall(String library) {
    assertThat(refusal(new FreshJvm().with("KERNWELL_OPENCL_LIBRARY", library)))
        .contains("No OpenCL loader was found (tried " + library + ")", INSTALL);
  }

  @Test
  void anUnregisteredDriverGetsTheExactFix(@TempDir Path libraries) throws IOException {
    Path driver = Files.createFile(libraries.resolve("libnvidia-opencl.so.1"));
    Path icd = vendors.resolve("nvidia.icd");
    FreshJvm jvm = new FreshJvm().with("LD_LIBRARY_PATH", libraries);
    assertThat(refusal(jvm))
        .contains("NVIDIA is installed", "echo " + driver + " | sudo tee " + icd);

    Files.writeString(icd, driver.toString());
    assertThat(refusal(jvm)).contains("registered in " + icd + ", but offers no platform");
  }

  @Test
  void deniedNativeAccessNamesTheFlagAndJavaNeedsNone() {
    assertThat(new FreshJvm().denyingNativeAccess().run(NoDriverTest.class, "denied")).isEmpty();
  }

  static void denied() {
    assertThat(DeviceSelector.parse("java").resolve().devices()).isEmpty();
    assertThatIllegalStateException()
        .isThrownBy(Device::all)
        .withMessageContaining("--enable-native-access=ALL-UNNAMED");
  }
}
