package dev.kernwell.pricing;

import java.io.Serializable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Named scenarios, each with its own move for each underlying. A {@link #builder} or a {@link
 * History} makes one. Immutable. The serialised form is only for moving it within one application.
 *
 * <p>A set holds 1 to 100,000 scenarios. Their number times that of the underlyings, the set's or a
 * book's, may be at most 5,000,000. With all tenors and expiries it may hold 25,000,000 shifts.
 *
 * {@snippet :
 * ScenarioSet stress = ScenarioSet.builder()
 *     .moveOthers("crash", new Move(-0.2, 0.15, -0.01))
 *     .move("crash", "GLD", new Move(0.05, 0.05, -0.01))
 *     .build();
 * }
 */
public final class ScenarioSet implements Serializable {
  private static final long serialVersionUID = 1;

  /** The most scenarios in a set. */
  public static final int MAX_SCENARIOS = 100_000;

  /** The most that scenarios times underlyings, or times groups, may be. */
  public static final long MAX_MOVES = 5_000_000;

  /** The most shifts in a set, counting each kind, tenor and expiry in every scenario. */
  public static final long MAX_SHIFTS = 25_000_000;

  private final ScenarioTable table;
  private final double yearsForward;
  private final @Nullable Scenarios grid;
  private final boolean countsIncome;

  @SuppressWarnings("serial") // It comes from List.copyOf.
  private final List<Notice> notices;

  @SuppressWarnings("serial") // It comes from Set.copyOf.
  private final Set<Term> expiries;

  private final boolean hasTenors;
  private final double horizon;
  private transient @Nullable List<ScenarioBatch> batches;

  private ScenarioSet(
      ScenarioTable table,
      double yearsForward,
      @Nullable Scenarios grid,
      boolean countsIncome,
      List<Notice> notices) {
    this.table = table;
    this.yearsForward = yearsForward;
    this.grid = grid;
    this.countsIncome = countsIncome;
    this.notices = List.copyOf(notices);
    Map<Boolean, List<Term>> terms =
        allMoves()
            .flatMap(own -> own.keys().stream())
            .flatMap(key -> Stream.ofNullable(key.term()))
            .distinct()
            .collect(Collectors.partitioningBy(term -> term instanceof Term.Tenor));
    expiries = Set.copyOf(terms.getOrDefault(false, List.of()));
    hasTenors = !terms.getOrDefault(true, List.of()).isEmpty();
    horizon = IntStream.range(0, size()).mapToDouble(this::yearsForward).max().orElse(0);
  }

  ScenarioSet(Scenarios grid) {
    this(ScenarioTable.of(grid), grid.yearsForward(), grid, true, List.of());
  }

  ScenarioSet(ScenarioTable table) {
    this(table, 0, null, true, List.of());
  }

  /** Starts a set, whose scenarios are in the order in which they are first named. */
  public static ScenarioSetBuilder builder() {
    return new ScenarioSetBuilder();
  }

  /**
   * Refuses a set of this size if it is past the limits.
   *
   * @param columns the shifts of one scenario, counting each underlying, kind, tenor and expiry
   */
  public static void requireWithinLimits(long scenarios, long underlyings, long columns) {
    if (scenarios > MAX_SCENARIOS) {
      throw new IllegalArgumentException("A set may have 100,000 scenarios; split it");
    }
    requireProduct(scenarios, underlyings, "underlyings", MAX_MOVES);
    requireProduct(scenarios, columns, "the shifts of each", MAX_SHIFTS);
  }

  private static void requireProduct(long scenarios, long count, String what, long most) {
    if (scenarios * count > most) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "Scenarios times %s may be at most %,d, but there are at least %,d and %,d; take fewer of either",
              what,
              most,
              scenarios,
              count));
    }
  }

  /**
   * Refuses a portfolio with more underlyings or groups than can be totalled in these scenarios.
   *
   * @throws IllegalArgumentException past {@link #MAX_MOVES} or {@link Portfolio#MAX_GROUPS}, or
   *     for a second underlying in a history that names none
   */
  public void requireRoomFor(long underlyings, long groups) {
    if (underlyings > 1 && isUnnamedHistory()) {
      throw new IllegalArgumentException(
          "The history has the closes of one name, but the book has several underlyings; give it a column of closes for each");
    }
    Portfolio.requireFewGroups(groups);
    requireProduct(size(), isGrid() ? 0 : underlyings, "underlyings", MAX_MOVES);
    requireProduct(size(), groups, "groups", MAX_MOVES);
  }

  /**
   * Returns this set with a time from now for the scenarios that have none of their own, as {@link
   * Scenarios#withYearsForward} describes it; 0 by default.
   *
   * @throws IllegalArgumentException if {@code years} is negative or not finite
   */
  public ScenarioSet withYearsForward(double years) {
    return new ScenarioSet(
        table,
        Scenarios.checkedYears(years),
        grid == null ? null : grid.withYearsForward(years),
        countsIncome,
        notices);
  }

  /**
   * Returns this set with or without the income of shares, which is counted by default. That is the
   * dividends, the yield and the fee for lending that they earn, or if short owe, as time passes.
   * Their spots drop by the dividends either way.
   */
  public ScenarioSet withIncome(boolean counted) {
    return new ScenarioSet(table, yearsForward, grid, counted, notices);
  }

  /** Returns this set with what was noticed in making it, which its values will pass on. */
  public ScenarioSet withNotices(List<Notice> said) {
    return new ScenarioSet(table, yearsForward, grid, countsIncome, said);
  }

  /**
   * Returns a history without its closes after the valuation date, and any other set as it is.
   *
   * @throws IllegalArgumentException if that leaves no scenario
   */
  public ScenarioSet until(LocalDate date) {
    HistorySteps history = table.history();
    if (history == null
        || Stream.concat(history.ends().stream(), history.holes().stream())
            .noneMatch(date::isBefore)) {
      return this;
    }
    int kept = (int) history.ends().stream().filter(end -> !end.isAfter(date)).count();
    if (kept == 0) {
      throw new IllegalArgumentException(
          "The history's first step ends on %s, after the valuation date %s; correct one of them"
              .formatted(history.ends().getFirst(), date));
    }
    return part(0, kept, date);
  }

  /**
   * Returns a window of the last scenarios.
   *
   * @throws IllegalArgumentException if this is a grid, or {@code count} is not from 1 to its size
   */
  public ScenarioSet last(int count) {
    if (isGrid() || count < 1 || count > size()) {
      throw new IllegalArgumentException(
          isGrid()
              ? "A grid has no order in time, so it has no window"
              : "A window keeps from 1 to all %d of the scenarios, not %d"
                  .formatted(size(), count));
    }
    return count == size() ? this : part(size() - count, size(), LocalDate.MAX);
  }

  private ScenarioSet part(int from, int to, LocalDate lastDay) {
    return new ScenarioSet(
        table.part(from, to, lastDay), yearsForward, null, countsIncome, notices);
  }

  /** Returns the grid that this set lists, if it came from {@link Scenarios#asSet}. */
  public Optional<Scenarios> grid() {
    return Optional.ofNullable(grid);
  }

  /** Returns how many years from now the latest scenario lies. */
  public double horizon() {
    return horizon;
  }

  boolean isGrid() {
    return grid != null;
  }

  boolean countsIncome() {
    return countsIncome;
  }

  /** Returns the number of scenarios. */
  public int size() {
    return table.ownYears().size();
  }

  /** Returns a scenario's name. */
  public String name(int scenario) {
    return grid == null
        ? table.names().get(scenario)
        : "spot %s, volatility %s"
            .formatted(
                Moves.at(table.others().column(Moves.SPOTS), Objects.checkIndex(scenario, size())),
                Moves.at(table.others().column(Moves.VOLATILITIES), scenario));
  }

  /** Returns how many years from now a scenario lies. */
  public double yearsForward(int scenario) {
    double own = table.ownYears().get(scenario);
    return (Double.isNaN(own) ? yearsForward : own) + 0.0;
  }

  /** Tells whether this came from a {@link History}. */
  public boolean isHistory() {
    return table.history() != null;
  }

  /**
   * Tells whether this is a history with no volatilities, which understates the risk of options.
   */
  public boolean movesSpotsOnly() {
    return isHistory() && allMoves().noneMatch(own -> own.has(Shift.VOLATILITY));
  }

  /** Returns the latest close that a history was given for a name. */
  public OptionalDouble lastClose(String name) {
    HistorySteps history = table.history();
    Double close = history == null ? null : history.lastCloses().get(name);
    return close == null ? OptionalDouble.empty() : OptionalDouble.of(close);
  }

  private boolean isUnnamedHistory() {
    return isHistory() && table.moves().size() == 1 && table.moves().containsKey("");
  }

  /** Returns the underlyings that the set names, those with gaps included. */
  public SortedSet<String> underlyings() {
    return Collections.unmodifiableSortedSet(table.moves().navigableKeySet());
  }

  /** Returns the expiries that have shifts of their own. */
  public Set<Term> expiries() {
    return expiries;
  }

  boolean hasTenors() {
    return hasTenors;
  }

  /**
   * Returns an underlying's move in each scenario, at the short end of any curve. Names match only
   * exactly.
   *
   * @throws IllegalArgumentException if this is a {@link History} that cannot move it
   */
  public List<Move> moves(String underlying) {
    int[] all = IntStream.range(0, size()).toArray();
    double[][] shifts =
        Stream.of(Shift.SPOT, Shift.VOLATILITY, Shift.RATE, Shift.YIELD)
            .map(shift -> shifts(underlying, shift, 0, null, all))
            .toArray(double[][]::new);
    return IntStream.of(all)
        .mapToObj(i -> new Move(shifts[0][i], shifts[1][i], shifts[2][i], shifts[3][i]))
        .toList();
  }

  /**
   * Returns one kind of shift of a position in some scenarios, or throws as {@link #moves} does.
   * The scenario after the last is today's market, and has no shift.
   */
  double[] shifts(
      String underlying, Shift shift, double years, @Nullable Term expiry, int[] scenarios) {
    requireSound(underlying, shift);
    double[] shifts = new double[scenarios.length];
    table.others().apply(shift, years, expiry, scenarios, shifts);
    ownMoves(underlying).ifPresent(own -> own.apply(shift, years, expiry, scenarios, shifts));
    return shifts;
  }

  /** Returns what some scenarios multiply an exchange rate by. Only moves that name it count. */
  double[] exchangeFactors(String currency, int[] scenarios) {
    double[] factors = new double[scenarios.length];
    Moves own = table.moves().get(currency);
    if (own != null && !currency.isEmpty()) {
      requireSound(currency, Shift.SPOT);
      own.apply(Shift.SPOT, 0, null, scenarios, factors);
    }
    Arrays.setAll(factors, i -> 1 + factors[i]);
    return factors;
  }

  /** Throws as {@link #moves} does. */
  void requireSound(String underlying, Shift shift) {
    HistorySteps history = table.history();
    if (history != null) {
      history.check(underlying, ownMoves(underlying).orElse(null), shift);
    }
  }

  private Optional<Moves> ownMoves(String underlying) {
    return Optional.ofNullable(table.moves().get(isUnnamedHistory() ? "" : underlying));
  }

  private Stream<Moves> allMoves() {
    return Stream.concat(Stream.of(table.others()), table.moves().values().stream());
  }

  /**
   * Returns every column of {@link Moves} but those of spots. Scenarios that agree in all of them
   * differ only in their spots and their times.
   */
  List<double[]> columnsBesideSpots() {
    List<double[]> columns = new ArrayList<>();
    allMoves().forEach(own -> own.addColumnsBesideSpots(columns));
    return columns;
  }

  /** Returns a scenario that moves nothing and lies now, or the set's size if there is none. */
  int today() {
    List<Moves> all = allMoves().toList();
    for (int scenario = 0; scenario < size(); scenario++) {
      boolean moves = yearsForward(scenario) != 0;
      for (int i = 0; i < all.size() && !moves; i++) {
        moves = all.get(i).movesIn(scenario);
      }
      if (!moves) {
        return scenario;
      }
    }
    return size();
  }

  /** Tells whether some scenario moves an underlying. */
  boolean touches(String underlying) {
    Moves own = ownMoves(underlying).orElseGet(Moves::new);
    double[] named = own.column(Moves.SPOTS);
    return IntStream.range(0, size())
        .anyMatch(
            i -> own.movesIn(i) || (Double.isNaN(Moves.at(named, i)) && table.others().movesIn(i)));
  }

  boolean hasVolatilities(String underlying) {
    return ownMoves(underlying).filter(own -> own.has(Shift.VOLATILITY)).isPresent();
  }

  /** Returns what was noticed in making the set, as far as it concerns these names. */
  List<Notice> notices(Collection<String> used) {
    List<Notice> all = new ArrayList<>(notices);
    HistorySteps history = table.history();
    if (history != null) {
      all.addAll(history.notices(isUnnamedHistory() ? List.of("") : used));
    }
    return all;
  }

  synchronized List<ScenarioBatch> batches() {
    if (batches == null) {
      batches = ScenarioBatch.of(this);
    }
    return batches;
  }

  @Override
  @SuppressWarnings("exports") // JSpecify is optional for callers.
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof ScenarioSet that
            && Objects.equals(grid, that.grid)
            && countsIncome == that.countsIncome
            && yearsForward == that.yearsForward
            && table.equals(that.table));
  }

  @Override
  public int hashCode() {
    return Objects.hash(table.names(), table.moves().keySet());
  }

  @Override
  public String toString() {
    return size() + " scenarios that name " + underlyings().size() + " underlyings";
  }
}
