package dev.kernwell;

import static dev.kernwell.ElementType.INT;
import static dev.kernwell.Kernels.SESSION;
import static dev.kernwell.Kernels.SLOW_STEPS;
import static dev.kernwell.Kernels.named;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CommandQueueTest {
  private static final Range ONE = Range.of(1);

  @Test
  void eventsOrderAPipelineAcrossThreeQueues() {
    try (CommandQueue up = SESSION.newQueue();
        CommandQueue compute = SESSION.newQueue();
        CommandQueue down = SESSION.newQueue();
        HostBuffer<int[]> host = SESSION.allocateHost(INT, 4);
        Buffer<int[]> v = SESSION.upload(new int[2])) {
      host.segment().copyFrom(MemorySegment.ofArray(new int[] {0, 40, 0, 0}));
      // Holds up the first queue, so that a later stage would overtake it if it could.
      up.launch(named("slow"), ONE, SESSION.upload(new int[2]), SLOW_STEPS);

      Event written = up.write(host, 1, v, 0, 1);
      Event added = compute.after(written).launch(named("add"), ONE, v, 2);
      down.after(added).read(v, 0, host, 3, 1).await();

      assertThat(host.segment().toArray(JAVA_INT)).containsExactly(0, 40, 0, 42);
      assertThat(written.isDone()).isTrue();
    }
  }

  @Test
  void aTransferDoesNotWaitForAKernelOnAnotherQueue() {
    try (CommandQueue compute = SESSION.newQueue();
        CommandQueue transfer = SESSION.newQueue();
        HostBuffer<int[]> host = SESSION.allocateHost(INT, 1)) {
      Buffer<int[]> answer = SESSION.upload(new int[] {42});
      Event running =
          compute.launch(named("slow"), ONE, SESSION.upload(new int[2]), 20 * SLOW_STEPS);

      Event read = transfer.read(answer, 0, host, 0, 1);
      assertThat(running.isDone()).as("neither call blocked").isFalse();
      read.await();

      assertThat(host.segment().get(JAVA_INT, 0)).isEqualTo(42);
      // Intel's CPU runtime may have no thread to spare for the transfer.
      if (!SESSION.device().platform().vendor().startsWith("Intel")) {
        assertThat(running.isDone()).as("the transfer overlapped the kernel").isFalse();
      }
    }
  }

  @Test
  void anEventKnowsItsTimeOnTheDeviceEvenAfterItsQueueCloses() {
    long start = System.nanoTime();
    Event event;
    try (CommandQueue queue = SESSION.newQueue()) {
      event = queue.launch(named("slow"), ONE, SESSION.upload(new int[2]), SLOW_STEPS);
    }
    Duration wall = Duration.ofNanos(System.nanoTime() - start);
    // No processor does that many dependent steps in a millisecond.
    assertThat(event.duration()).isBetween(Duration.ofMillis(1), wall);

    event.close();
    event.close();
    assertThatIllegalStateException().isThrownBy(event::await);
  }

  @Test
  void anEmptyCommandStillFollowsEarlierOnes() {
    try (CommandQueue queue = SESSION.newQueue();
        HostBuffer<int[]> empty = SESSION.allocateHost(INT, 0)) {
      Buffer<int[]> v = SESSION.upload(new int[2]);
      Event earlier = queue.launch(named("slow"), ONE, v, SLOW_STEPS);
      queue.launch(named("add"), Range.of(0), v, 1);

      assertThat(queue.read(v, 0, empty, 0, 0).duration()).isZero();
      assertThat(earlier.isDone()).isTrue();
      assertThat(v.read(0, 1)).containsExactly(SLOW_STEPS);
    }
  }

  @Test
  void aTransferOutsideEitherBufferThrows() {
    try (CommandQueue queue = SESSION.newQueue();
        HostBuffer<int[]> host = SESSION.allocateHost(INT, 2)) {
      Buffer<int[]> v = SESSION.allocate(INT, 3);
      assertThatIndexOutOfBoundsException().isThrownBy(() -> queue.read(v, 0, host, 0, 3));
      assertThatIndexOutOfBoundsException().isThrownBy(() -> queue.write(host, 0, v, 2, 2));
    }
  }

  @Test
  void memoryClosedDuringATransferLastsUntilItEnds() {
    int[] values = new Random(3).ints(1 << 22).toArray();
    try (CommandQueue queue = SESSION.newQueue();
        Buffer<int[]> target = SESSION.allocate(INT, values.length)) {
      HostBuffer<int[]> from = SESSION.allocateHost(INT, values.length);
      HostBuffer<int[]> to = SESSION.allocateHost(INT, values.length);
      Buffer<int[]> source = SESSION.upload(values);
      MemorySegment segment = from.segment().copyFrom(MemorySegment.ofArray(values));
      queue.launch(named("slow"), ONE, SESSION.upload(new int[2]), SLOW_STEPS);
      queue.write(from, 0, target, 0, values.length).close();
      queue.read(source, 0, to, 0, values.length);

      from.close();
      to.close();
      source.close();

      assertThatIllegalStateException().isThrownBy(() -> segment.get(JAVA_INT, 0));
      queue.finish();
      assertThat(target.read()).isEqualTo(values);
    }
  }
}
