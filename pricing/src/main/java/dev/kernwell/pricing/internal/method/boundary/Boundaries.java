package dev.kernwell.pricing.internal.method.boundary;

/** The exercise boundaries of as many puts as are solved at once, each in a lane of its own. */
interface Boundaries {
  /** The premium at a spot where the put is exercised, so that its floor becomes the price. */
  double EXERCISED = Double.NEGATIVE_INFINITY;

  /** Returns the number of lanes. */
  int lanes();

  /** Finds the boundaries of one put for each lane. */
  void solve(ScaledPut[] puts);

  /** Returns whether a lane's solve has converged. */
  boolean isSettled(int lane);

  /** Replaces each lane's spot by what early exercise adds to the put there, or by EXERCISED. */
  void premiums(double[] spots);

  /** Stores the premium with its derivatives at the last spots, for each lane whose put is held. */
  void slopes(Slopes[] slopes);
}
