package dev.kernwell;

import static dev.kernwell.ElementType.DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class DeviceTest {
  private final Device cpu = Device.select("cpu");

  @Test
  void aDeviceIsFoundByEachOfItsNames() {
    assertThat(cpu.type()).isEqualTo(DeviceType.CPU);
    assertThat(Device.select(cpu.selector())).isSameAs(cpu);
    assertThat(Device.select(" " + cpu.name().toUpperCase(Locale.ROOT).split(",")[0]))
        .isSameAs(cpu);
    assertThat(DeviceSelector.parse("all").resolve().devices()).contains(cpu);
    assertThat(DeviceSelector.parse("cpu,gpu").resolve().fallback()).isEmpty();
    assertThat(DeviceSelector.parse("abacus,CPU").resolve().fallback())
        .contains("No device matches 'abacus'; using " + cpu + ".");
  }

  @Test
  void aSelectorThatNamesNothingListsWhatThereIs() {
    for (String selector : List.of("abacus", "99:0")) {
      assertThatExceptionOfType(NoSuchDeviceException.class)
          .isThrownBy(() -> Session.open(selector))
          .withMessageContainingAll(selector, cpu.toString());
    }
    assertThatExceptionOfType(NoSuchDeviceException.class).isThrownBy(() -> Session.open("java"));
    assertThatIllegalArgumentException().isThrownBy(() -> Device.select("gpu,"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Device.select("1"))
        .withMessageContaining("0:1");
  }

  @Test
  void gettersAgreeWithTheReport() {
    assertThat(cpu.properties())
        .containsEntry("CL_DEVICE_NAME", cpu.name())
        .containsEntry("CL_DRIVER_VERSION", cpu.driverVersion())
        .containsEntry("CL_DEVICE_MAX_COMPUTE_UNITS", (long) cpu.computeUnits())
        .containsEntry("CL_DEVICE_LOCAL_MEM_SIZE", cpu.localMemoryBytes())
        .containsEntry("CL_DEVICE_MAX_MEM_ALLOC_SIZE", cpu.maxAllocationBytes())
        .containsEntry(
            "CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE", (long) cpu.nativeVectorWidth(DOUBLE));
    assertThat(cpu.hasExtension("cl_khr_fp64")).isTrue();
    assertThat(cpu.hasExtension("cl_khr_fp")).isFalse();
  }

  @Test
  void subDevicesAreOrdinaryDevices() {
    List<Device> parts = cpu.partition(Partition.equally(1));
    assertThat(parts).hasSize(cpu.computeUnits()).allMatch(part -> part.computeUnits() == 1);
    List<Device> uneven = cpu.partition(Partition.byCounts(1, cpu.computeUnits() - 1));
    assertThat(uneven).extracting(Device::computeUnits).containsExactly(1, cpu.computeUnits() - 1);
    Device again = uneven.getLast().computeUnits() > 1 ? uneven.getLast() : cpu;

    for (Device part :
        List.of(parts.getLast(), again.partition(Partition.byCounts(1)).getFirst())) {
      try (Session session = Session.open(part)) {
        System.gc();
        assertThat(Increment.run(Increment.build(session))).isEqualTo(1);
      }
    }
    assertThat(parts.getLast().parent()).contains(cpu);
    assertThat(cpu.partition(Partition.equally(cpu.computeUnits()))).containsExactly(cpu);
  }

  @Test
  void anImpossiblePartitionNamesWhatIsPossible() {
    int units = cpu.computeUnits();
    for (String how : List.of("equally=" + (units + 1), "counts=1," + units, "affinity=l4")) {
      assertThatExceptionOfType(UnsupportedFeatureException.class)
          .isThrownBy(() -> cpu.partition(Partition.parse(how)))
          .withMessageContainingAll(how, "equally=N for N from 1 to " + units);
    }
    Device single = cpu.partition(Partition.byCounts(1)).getFirst();
    assertThatExceptionOfType(UnsupportedFeatureException.class)
        .isThrownBy(() -> single.partition(Partition.equally(2)))
        .withMessageContaining("a single compute unit");
  }

  @Test
  void partitionsAreReadAsTyped() {
    assertThat(Partition.parse(" Counts = 2, 1 ")).isEqualTo(Partition.byCounts(2, 1));
    assertThat(Partition.parse("AFFINITY=L3")).hasToString("affinity=l3");
    for (String text : List.of("", "4", "equally", "equally=0", "counts=1,,2", "affinity=l9")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Partition.parse(text))
          .withMessageContaining("use equally=N");
    }
  }
}
