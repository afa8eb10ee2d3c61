package dev.kernwell.pricing.internal.method.lanes;

import dev.kernwell.pricing.internal.data.CarryTerms;
import dev.kernwell.pricing.internal.data.Contract;
import dev.kernwell.pricing.internal.data.Contracts;
import dev.kernwell.pricing.internal.data.Dividends;
import dev.kernwell.pricing.internal.data.Greeks;
import dev.kernwell.pricing.internal.data.Output;
import dev.kernwell.pricing.internal.data.Schedule;
import dev.kernwell.pricing.internal.data.Shifts;
import dev.kernwell.pricing.internal.data.SpotGroups;
import dev.kernwell.pricing.internal.data.ZeroCurve;
import dev.kernwell.pricing.internal.math.Elementary;
import dev.kernwell.pricing.internal.math.Simd;
import dev.kernwell.pricing.internal.math.WarmUp;
import dev.kernwell.pricing.internal.method.analytic.CertainPath;
import dev.kernwell.pricing.internal.method.code.Calculator;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The lane lattice in Java. The rows of a block are sorted, so that the options in a vector take
 * the same turns. No price depends on the options beside it.
 */
public final class LaneCalculator implements Calculator {
  /** A row's place in its block fits under its sort key. */
  private static final int ROW_BITS = 12;

  private static final double SECONDS_SAVED_BY_VECTORS = 6e-6;

  /** Tells when the vector loops have been compiled. */
  public static final WarmUp WARM_UP =
      new WarmUp(0.05, () -> exercise(new Sweeps(1)), () -> exercise(new VectorSweeps()));

  private static final Shifts.SpotRange OWN_SPOT = new Shifts.SpotRange(1, 1);

  private final LaneOption planned = new LaneOption();
  private final Readout readout = new Readout();
  private Sweeps sweeps;
  private Lane[] lanes;
  private boolean waiting;
  private LanePlan[] plans = {};
  private int[] order = {};

  /** The row and the market that each lane works on. */
  private int[] rows;

  private int[] markets;

  /** The prices in the other markets of the row whose own comes next. */
  private final double[] bumped = new double[Greeks.MARKETS];

  /** Takes the result of a lane that has reached today. */
  private interface Reader {
    void read(int row, int market);
  }

  /** Makes a calculator with the loops that suit this JVM. */
  public LaneCalculator(Simd simd) {
    this(new Sweeps(1));
    waiting = simd.kind() == Simd.Kind.VECTORS;
  }

  LaneCalculator(Sweeps sweeps) {
    use(sweeps);
  }

  private void use(Sweeps chosen) {
    sweeps = chosen;
    lanes =
        IntStream.range(0, chosen.lanes)
            .mapToObj(lane -> new Lane(chosen, lane))
            .toArray(Lane[]::new);
    rows = new int[lanes.length];
    markets = new int[lanes.length];
  }

  /**
   * Returns the work of pricing a few calls and puts, on a curve and with dividends. Their grids
   * differ, since a branch that is first taken later would undo the JIT's work.
   */
  private static Runnable exercise(Sweeps sweeps) {
    CarryTerms carry =
        new CarryTerms(
            new Dividends(new double[] {0.2, 0.45}, new double[] {1, 1}),
            new ZeroCurve(new double[] {0.1, 1}, new double[] {0.04, 0.05}),
            ZeroCurve.FLAT);
    Contracts block =
        Contracts.of(
            IntStream.range(0, 21)
                .mapToObj(
                    i ->
                        new Contract(
                            i < 16,
                            true,
                            100,
                            i == 20 ? 300 : 60 + 25 * (i % 5),
                            0.5 + 0.1 * (i % 3),
                            0.04,
                            0,
                            0.1 + 0.1 * (i % 4),
                            Schedule.until(carry, 1)))
                .toList());
    LaneCalculator calculator = new LaneCalculator(sweeps);
    return () -> calculator.calculate(block, Output.PRICE_ALONE);
  }

  /** Returns whether the lattice takes a contract for one price. */
  public static boolean takes(Contract contract) {
    LaneOption option = new LaneOption();
    option.load(Contracts.of(List.of(contract)), 0, 0, OWN_SPOT);
    return new LanePlan().make(option);
  }

  @Override
  public int blockRows() {
    return 1 << ROW_BITS;
  }

  @Override
  public void calculate(Contracts block, Set<Output> outputs) {
    double[] prices = block.result(Output.PRICE);
    boolean withGreeks = outputs.size() > 1;

    int count = 0;
    reserve(block.size());
    for (int row = 0; row < block.size(); row++) {
      if (!plan(block, row, OWN_SPOT)) {
        prices[row] = DECLINED;
      } else if (plans[row].cells == 0) {
        Greeks.NONE.store(block, row);
      } else if (plans[row].strikeNode < 0 && isSettled(block.get(row))) {
        settledGreeks(block.get(row), outputs).store(block, row);
      } else {
        order[count++] = plans[row].key(planned) << ROW_BITS | row;
      }
    }
    solve(
        block,
        count,
        outputs,
        _ -> OWN_SPOT,
        (row, market) -> {
          if (market > 0) {
            bumped[market] = readout.price(block, row, 1);
          } else if (withGreeks) {
            Contract contract = block.get(row);
            Greeks.of(contract, readout.quote(contract), bumped).store(block, row);
          } else {
            prices[row] = readout.price(block, row, 1);
          }
        });
  }

  @Override
  public void revalue(Contracts block, SpotGroups groups) {
    IntFunction<Shifts.SpotRange> reach = row -> groups.reach(block.origin(row));
    int count = 0;
    reserve(block.size());
    for (int row = 0; row < block.size(); row++) {

      if (!plan(block, row, reach.apply(row))) {
        groups.setPrice(block.origin(row), 0, DECLINED);
      } else if (plans[row].cells == 0) {
        groups.setWorthless(block.origin(row));
      } else if (plans[row].strikeNode >= 0 || !settles(block, row, groups)) {
        order[count++] = plans[row].key(planned) << ROW_BITS | row;
      }
    }
    solve(block, count, Output.PRICE_ALONE, reach, (row, _) -> readout.prices(block, row, groups));
  }

  /** Prices a row that is wanted at one spot, if it is settled there. */
  private static boolean settles(Contracts block, int row, SpotGroups groups) {
    Contract moved = atSpot(block.get(row), groups.factor(block.origin(row), 0));
    boolean settled = groups.groupSize() == 1 && isSettled(moved);
    if (settled) {
      groups.setPrice(block.origin(row), 0, CertainPath.quote(moved).price());
    }
    return settled;
  }

  private static boolean isSettled(Contract contract) {
    double far = Elementary.exp(LaneConstants.SETTLED_DEVIATIONS * contract.deviation());
    return CertainPath.quote(atSpot(contract, far)).delta()
        == CertainPath.quote(atSpot(contract, 1 / far)).delta();
  }

  private static Contract atSpot(Contract contract, double factor) {
    return contract.with(contract.spot() * factor, contract.rate(), contract.volatility());
  }

  private static Greeks settledGreeks(Contract contract, Set<Output> outputs) {
    double[] prices = new double[Greeks.MARKETS];
    for (int market = 1; market < prices.length; market++) {
      if (Greeks.needsMarket(market, outputs)) {
        prices[market] = CertainPath.quote(Greeks.market(contract, market)).price();
      }
    }
    return Greeks.of(contract, CertainPath.quote(contract), prices);
  }

  private void reserve(int count) {
    if (plans.length < count) {
      plans =
          Stream.generate(LanePlan::new)
              .limit(Math.max(count, 2L * plans.length))
              .toArray(LanePlan[]::new);
      order = new int[plans.length];
    }
  }

  private boolean plan(Contracts block, int row, Shifts.SpotRange reach) {
    planned.load(block, row, 0, reach);
    return plans[row].make(planned);
  }

  /**
   * Solves the first rows of the order in each market that is needed. All keep the row's own plan,
   * so that the lattice's error cancels in differences.
   */
  private void solve(
      Contracts block,
      int count,
      Set<Output> outputs,
      IntFunction<Shifts.SpotRange> reach,
      Reader reader) {
    if (waiting && WARM_UP.isReadyFor(SECONDS_SAVED_BY_VECTORS * count * Greeks.markets(outputs))) {
      use(new VectorSweeps());
      waiting = false;
    }
    Arrays.sort(order, 0, count);
    int filled = 0;
    for (int i = 0; i < count; i++) {
      int row = order[i] & ((1 << ROW_BITS) - 1);
      for (int market = outputs.size() == 1 ? 0 : Greeks.MARKETS - 1; market >= 0; market--) {
        if (Greeks.needsMarket(market, outputs)) {
          rows[filled] = row;
          markets[filled] = market;
          lanes[filled].option.load(block, row, market, reach.apply(row));
          lanes[filled++].start(plans[row]);
        }
        if (filled == lanes.length) {
          finish(filled, reader);
          filled = 0;
        }
      }
    }
    finish(filled, reader);
  }

  /** Takes the lanes that have been started to today, and reads them. */
  private void finish(int filled, Reader reader) {
    for (boolean busy = filled > 0; busy; ) {
      sweeps.pieceCount = 0;
      for (Lane lane : lanes) {
        lane.prepareRoll();
      }
      sweeps.roll();
      boolean dropping = false;
      for (Lane lane : lanes) {
        dropping |= lane.prepareDrop();
      }
      if (dropping) {
        sweeps.drop();
      }
      busy = false;
      for (Lane lane : lanes) {
        lane.advance();
        busy |= !lane.isDone();
      }
    }
    for (int lane = 0; lane < filled; lane++) {
      readout.load(lanes[lane]);
      reader.read(rows[lane], markets[lane]);
    }
  }
}
