package dev.kernwell.split;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernwell.Buffer;
import dev.kernwell.Device;
import dev.kernwell.Partition;
import dev.kernwell.Range;
import dev.kernwell.Session;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class SharedJobTest {
  @Property(tries = 150, seed = "5")
  void everyElementIsDoneOnceInChunksWithinTheBounds(
      @ForAll @IntRange(max = 5000) int length,
      @ForAll @IntRange(min = 1, max = 6) int workers,
      @ForAll @IntRange(min = 1, max = 70) int min,
      @ForAll @IntRange(max = 900) int slack) {
    SharedJob job = SharedJob.over(length).withChunks(min, min + slack);
    for (int run = 0; run < 3; run++) {
      int[] visits = new int[length];
      long[] done = new long[workers];
      Shares shares =
          job.run(
              IntStream.range(0, workers).boxed().toList(),
              (worker, from, to) -> {
                assertThat(from % min).isZero();
                assertThat(to - from).isBetween(to == length ? 1L : min, (long) min + slack);
                IntStream.range((int) from, (int) to).forEach(i -> visits[i]++);
                done[worker] += to - from;
              });
      assertThat(Arrays.stream(visits).allMatch(count -> count == 1)).isTrue();
      assertThat(IntStream.range(0, workers).mapToLong(shares::elements).toArray()).isEqualTo(done);
      job = job.withSpeedsFrom(shares);
    }
  }

  @Test
  void theLongestJobLosesNothing() {
    Shares shares = SharedJob.over(Long.MAX_VALUE).run(List.of("a", "b"), (_, _, _) -> {});
    assertThat(shares.elements(0) + shares.elements(1)).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void aFailingPartStopsTheJobWithItsCause() {
    RuntimeException cause = new IllegalStateException("device lost");
    CompletableFuture<Thread> failing = new CompletableFuture<>();
    CompletableFuture<Void> started = new CompletableFuture<>();
    AtomicInteger finished = new AtomicInteger();
    SharedJob.Part<Boolean> part =
        (fails, _, _) -> {
          if (fails) {
            started.join();
            failing.complete(Thread.currentThread());
            throw cause;
          }
          started.complete(null);
          while (failing.join().isAlive()) {
            Thread.yield();
          }
          finished.incrementAndGet();
        };

    assertThatThrownBy(() -> SharedJob.over(1000).run(List.of(false, false, true), part))
        .isSameAs(cause);
    assertThat(finished.get()).as("chunks in hand are finished, and none starts").isBetween(1, 2);
  }

  @Test
  void anInterruptCancelsTheJob() {
    SharedJob job = SharedJob.over(10).withChunks(1, 1);
    assertThatExceptionOfType(CancellationException.class)
        .isThrownBy(() -> job.run(List.of(1), (_, _, _) -> Thread.currentThread().interrupt()));
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void impossibleJobsAreRefused() {
    SharedJob job = SharedJob.over(1);
    Shares ofOne = job.run(List.of(1), (_, _, _) -> {});
    List<ThrowingCallable> impossible =
        List.of(
            () -> SharedJob.over(-1),
            () -> job.withChunks(0, 1),
            () -> job.withChunks(2, 1),
            () -> job.run(List.of(), (_, _, _) -> {}),
            () -> job.withSpeedsFrom(ofOne).run(List.of(1, 2), (_, _, _) -> {}));
    impossible.forEach(assertThatIllegalArgumentException()::isThrownBy);
  }

  @Test
  void subDevicesShareAKernel() {
    String source = "kernel void negate(global int* v) { v[get_global_id(0)] *= -1; }";
    List<Session> sessions =
        Device.select("cpu").partition(Partition.byCounts(1, 1)).stream()
            .map(Session::open)
            .toList();
    int[] values = IntStream.range(0, 10_007).toArray();
    try {
      SharedJob.over(values.length)
          .withChunks(1000, 4000)
          .run(
              sessions,
              (session, from, to) -> {
                Buffer<int[]> slice =
                    session.upload(Arrays.copyOfRange(values, (int) from, (int) to));
                session
                    .build(source)
                    .kernel("negate")
                    .launch(Range.of(to - from).withLocal(1), slice);
                slice.read(0, values, (int) from, (int) (to - from));
              });
    } finally {
      sessions.forEach(Session::close);
    }
    assertThat(values).isEqualTo(IntStream.range(0, values.length).map(i -> -i).toArray());
  }
}
