package dev.kernwell.pricing.lattice;

import java.io.Serializable;
import java.util.Locale;

/**
 * A pricing method as the engines see it.
 *
 * @param kind which lattice
 * @param steps the levels of a textbook tree
 * @param rollsBackEuropeans whether European rows skip the weighted-sum shortcut
 */
public record Scheme(Kind kind, int steps, boolean rollsBackEuropeans) implements Serializable {
  /** The default method. */
  public static final Scheme AUTO = new Scheme(Kind.AUTO, 0, false);

  /** The most steps that a user may ask for. */
  public static final int MAX_STEPS = 100_000;

  /** The lattices. */
  public enum Kind {
    AUTO,
    CRR,
    LR
  }

  /** Returns whether this is a textbook binomial tree. */
  public boolean isTree() {
    return kind != Kind.AUTO;
  }

  /** Returns the name that users know. */
  public String name() {
    return kind.name().toLowerCase(Locale.ROOT);
  }
}
