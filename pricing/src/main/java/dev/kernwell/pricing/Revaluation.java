package dev.kernwell.pricing;

import dev.kernwell.pricing.engine.Engine;
import dev.kernwell.pricing.engine.Shifts;
import dev.kernwell.pricing.lattice.Contract;
import dev.kernwell.pricing.lattice.Limits;
import dev.kernwell.pricing.lattice.Limits.Fault;
import dev.kernwell.pricing.lattice.Rows;
import dev.kernwell.reduce.ExactSum;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Totals a book under scenarios. A row that fails in any of them is left out of all. */
final class Revaluation {
  private static final double MAX_UNITS = 1e15;
  private static final Shifts UNMOVED = new Shifts(new double[] {1}, new double[] {0}, 0);

  private final Limits limits;
  private final Scenarios scenarios;
  private final Shifts shifts;

  /** The corners of the grid: a row within the limits at these is within them throughout. */
  private final Shifts corners;

  Revaluation(Limits limits, Scenarios scenarios) {
    this.limits = limits;
    this.scenarios = scenarios;
    shifts = everyPair(scenarios.spotShifts(), scenarios.volatilityShifts());
    corners = everyPair(ends(scenarios.spotShifts()), ends(scenarios.volatilityShifts()));
  }

  RiskGrid run(Engine engine, Rows rows, double[] units) {
    List<Rejection> rejections = new ArrayList<>();
    double[] counted = Arrays.copyOf(units, rows.size());
    for (int row = 0; row < counted.length; row++) {
      Fault fault = check(rows, row, counted[row]);
      if (fault != null) {
        rejections.add(new Rejection(row, fault));
        counted[row] = 0;
      }
    }
    ExactSum[] totals = engine.total(rows, 0, counted.length, counted, shifts);
    return new RiskGrid(scenarios, base(engine, rows, counted, totals), totals, rejections);
  }

  /** Takes the unmoved scenario's own total where there is one, so that its profit is exactly 0. */
  private ExactSum base(Engine engine, Rows rows, double[] units, ExactSum[] totals) {
    for (int i = 0; i < totals.length && shifts.yearsForward() == 0; i++) {
      if (shifts.spotFactors()[i] == 1 && shifts.volatilityShifts()[i] == 0) {
        return totals[i];
      }
    }
    return engine.total(rows, 0, units.length, units, UNMOVED)[0];
  }

  private @Nullable Fault check(Rows rows, int row, double units) {
    if (!(Math.abs(units) <= MAX_UNITS)) {
      return new Fault("quantity", "quantity must be from -1e15 to 1e15 shares, but is " + units);
    }
    Fault fault = limits.check(rows, row);
    for (int corner = 0; corner < corners.count() && fault == null; corner++) {
      Fault shifted =
          limits.check(corners.apply(Contract.forward(rows, row, shifts.yearsForward()), corner));
      if (shifted != null) {
        fault = new Fault(shifted.column(), "in one of the scenarios, " + shifted.reason());
      }
    }
    return fault;
  }

  private Shifts everyPair(double[] spotShifts, double[] volatilityShifts) {
    int width = volatilityShifts.length;
    double[] factors = new double[spotShifts.length * width];
    double[] additions = new double[factors.length];
    Arrays.setAll(factors, i -> 1 + spotShifts[i / width]);
    Arrays.setAll(additions, i -> volatilityShifts[i % width]);
    return new Shifts(factors, additions, scenarios.yearsForward());
  }

  private static double[] ends(double[] values) {
    Arrays.sort(values);
    return new double[] {values[0], values[values.length - 1]};
  }
}
