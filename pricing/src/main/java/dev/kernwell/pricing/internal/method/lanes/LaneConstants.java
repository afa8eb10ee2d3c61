package dev.kernwell.pricing.internal.method.lanes;

/** The numbers that shape the lane lattice. Kernels get them as defines. */
public final class LaneConstants {
  // The steps over an option's life follow the causes of error.
  static final double LEAST_STEPS = 38;
  static final double STEPS_A_DEVIATION = 60;
  static final double STEPS_A_DIVIDEND = 2.5;
  static final double STEPS_AN_INCENTIVE = 850;

  /** An American call gets this many steps between ex-dates, and before the grid is made finer. */
  static final double STEPS_AFTER_KINK = 3;

  /**
   * Between close ex-dates its spacing is halved once or twice, which makes steps up to this much
   * shorter.
   */
  static final double MOST_REFINEMENT = 16;

  /**
   * A dividend's share of the stock, over the root of a gap's share of the life, says how far it
   * moves the nodes of a grid that fits the gap. Past this, a grid that is finer than it need be
   * would outrun the stencil, and past twice this any would.
   */
  static final double MOST_FINE_DROP = 0.8;

  /** A wing's relative error grows as the sixth power of its deviations over the steps squared. */
  static final double WING_STEPS = 1.05;

  /** Further wings than this are under 1e-9 of the strike, and get no more steps. */
  static final double FARTHEST_WING = 5.7;

  /** An option that is this many deviations out of the money is worth under 1e-14 of its strike. */
  static final double WORTHLESS_DEVIATIONS = 7.5;

  /**
   * An edge of the grid changes a price through the paths that go from the spot to it and back to
   * the strike. Those are at least this many deviations long.
   */
  static final double DETOUR = 6.6;

  /**
   * Spots matter up to this many deviations from the strike, and a grid without it reaches as far
   * from the spot.
   */
  static final double REACH = 4;

  /** The deviations that are kept on the side of the strike from which the spot is far away. */
  static final double LEAST_REACH = 2.5;

  /** The deviations that are kept beyond the spot. */
  static final double SPOT_MARGIN = 1;

  /** The same around a place where exercise stops paying, since the value bends there too. */
  static final double BEND_MARGIN = 3;

  /** A grid this deep in the money leaves the strike out. */
  static final double DEEP_DEVIATIONS = 7;

  /**
   * If the best time to exercise such a row is the same this many deviations to either side, chance
   * does not move its price. It gets no grid, whose rounding would pass for gamma and vega.
   */
  static final double SETTLED_DEVIATIONS = 5;

  /** A grid for many spots goes no deeper than this. Beyond it, chance hardly moves a price. */
  static final double MOST_DEPTH = 16;

  /** Exercise is tested for this many nodes at a time, so a grid's cells come in such blocks. */
  static final int BLOCK = 4;

  static final int MOST_CELLS = 128;

  // The rows that the lattice takes.
  static final double LEAST_LANE_DEVIATION = 0.004;

  /** Floats cannot resolve delta where x times the deviation is less than this. */
  static final double LEAST_MOVE_IN_X = 0.002;

  /**
   * Nearer to 0 than this, an American put's rate is moved too little for floats to resolve rho.
   */
  static final double LEAST_PUT_RATE = 1e-4;

  static final double MOST_LANE_DEVIATION = 1.5;
  static final double MOST_INTEGRAL = 0.4;
  static final double MOST_DIVIDEND_SHARE = 0.12;

  /**
   * Dividends over this load may wipe out a stock that has fallen. That makes a kink in a put,
   * which its grid must reach.
   */
  static final double RUIN_LOAD = 0.35;

  /** The deviations that are kept under that kink. */
  static final double RUIN_MARGIN = 1.2;

  static final double MOST_PUT_LOAD = 0.8;

  static final double MOST_CALL_LOAD = 6;
  static final double LOAD_DEVIATIONS = 2.5;

  /**
   * A drop moves one node exactly. The others that matter may land this many nodes from their old
   * selves, and stay within the stencil.
   */
  static final double MOST_SLIP = 2.75;

  /** The grid's spacing halves this many steps before today, and again at {@link #SECOND_ZOOM}. */
  static final double FIRST_ZOOM = 8;

  /** A kink just before this zoom still gets {@link #STEPS_AFTER_KINK} steps on its own grid. */
  static final double SECOND_ZOOM = 0.75;

  /** The cells that a zoom keeps beside those between the spots. */
  static final int WINDOW = 28;

  /**
   * An American call's last period starts on a finer grid if it would have fewer steps than this.
   */
  static final double FINE_START = 8;

  /**
   * This keeps a period that was planned to have just enough steps from seeming short by rounding.
   */
  static final double ROUNDING_SLACK = 0.99;

  /** The nodes on each side of a node that count when the spacing is doubled. */
  static final int FILTER = 5;

  /** The nodes on each side of a node that a dividend's drop interpolates between. */
  static final int PAD = 3;

  /** A time value of this many gains is clear of the exercise boundary. */
  static final float CLEAR = 5;

  static final float LEAST_GAIN_A_STEP = 1e-15f;

  /**
   * This stands for a value of 0, whose neighbours would otherwise decay into slow subnormal
   * floats.
   */
  static final float NO_VALUE = 1e-20f;

  /** A stock that is wiped out keeps this move, so that a call's reciprocal stays finite. */
  static final float LEAST_MOVE = -0.999999f;

  /** A time value under this share of the exercise value is rounding. */
  static final double EXERCISE_ROUNDING = 1e-6;

  // The rest are a least-squares fit, which scripts/refit-lattice can repeat after a change. The
  // first five say what three branches miss beside the exercise boundary, and the last two correct
  // the payoff of a row that may be exercised early.
  static final float GAIN = 0.355f;
  static final float LAG = 1.36f;
  static final float LIFT = 0.464f;
  static final float NEAR = 1.873f;
  static final float POLE = 3.09f;
  static final float LOBE = 0.22f;
  static final float START = 0.16f;

  private LaneConstants() {}

  /** Returns e to the power x, less 1, for sizes up to {@link #MOST_INTEGRAL}. */
  static double growth(double x) {
    double square = x * x;
    double even = 1.0 / 2 + square * (1.0 / 24 + square * (1.0 / 720 + square * (1.0 / 40_320)));
    double odd = 1.0 / 6 + square * (1.0 / 120 + square * (1.0 / 5040 + square * (1.0 / 362_880)));
    return x + square * (even + x * odd);
  }
}
