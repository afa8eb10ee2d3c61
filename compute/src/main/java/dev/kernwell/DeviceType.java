package dev.kernwell;

/** The kind of hardware behind a {@link Device}. */
public enum DeviceType {
  /** A graphics processor. */
  GPU,
  /** The host's processor, through an OpenCL driver. */
  CPU,
  /** A dedicated accelerator. */
  ACCELERATOR,
  /** Anything else, including a simulator that claims to be every type. */
  OTHER
}
