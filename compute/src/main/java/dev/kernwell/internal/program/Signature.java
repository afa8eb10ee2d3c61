package dev.kernwell.internal.program;

import java.util.List;

/** A kernel's name and parameters. */
public record Signature(String name, List<Parameter> parameters) {
  @Override
  public String toString() {
    return name
        + "("
        + String.join(", ", parameters.stream().map(Parameter::toString).toList())
        + ")";
  }
}
