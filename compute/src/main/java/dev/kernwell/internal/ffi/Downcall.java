package dev.kernwell.internal.ffi;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/**
 * Calls C functions that take up to ten integers or pointers.
 *
 * <p>Linking costs milliseconds for each distinct shape, so all functions share one. That is sound
 * in every 64-bit calling convention that Java supports: the caller pops the stack, so spare
 * arguments are ignored, and a narrower integer is read from the low half of its slot. Apple's
 * arm64 packs narrow arguments past the eighth, but in those places OpenCL has only pointers.
 */
final class Downcall {
  private static final int SLOTS = 10;
  private static final MethodHandle HANDLE = link();

  private Downcall() {}

  @SuppressWarnings("restricted")
  private static MethodHandle link() {
    MemoryLayout[] slots = new MemoryLayout[SLOTS];
    Arrays.fill(slots, JAVA_LONG);
    return Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(JAVA_LONG, slots));
  }

  static long call(MemorySegment function, long... a) {
    try {
      return (long)
          HANDLE.invokeExact(
              function, at(a, 0), at(a, 1), at(a, 2), at(a, 3), at(a, 4), at(a, 5), at(a, 6),
              at(a, 7), at(a, 8), at(a, 9));
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError("a downcall throws no checked exception", e);
    }
  }

  private static long at(long[] arguments, int index) {
    return index < arguments.length ? arguments[index] : 0;
  }
}
