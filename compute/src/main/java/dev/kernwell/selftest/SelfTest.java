package dev.kernwell.selftest;

/** Checks a driver. */
public final class SelfTest {
  private SelfTest() {}
}
