package dev.kernwell.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernwell.pricing.Dividend;
import dev.kernwell.spark.Cells.BadCell;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Scale;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CellsTest {
  private static final Cells CELLS = new Cells(LocalDate.of(2026, 1, 2), ZoneId.of("Asia/Tokyo"));

  @Property(seed = "1", tries = 300)
  void aPercentageIsTheSameBitsAsItsFraction(
      @ForAll @DoubleRange(min = -1, max = 1) @Scale(9) double rate) throws BadCell {
    String percent = BigDecimal.valueOf(rate).movePointRight(2).toPlainString() + "%";

    assertThat(Cells.perYear(Input.RATE, percent)).isEqualTo(rate);
  }

  @Property(seed = "1")
  void anyTextIsAScheduleOrABadCell(
      @ForAll @StringLength(max = 14) @Chars({'0', '2', '9', '-', '.', 'e', ':', '|', ' '})
          String text) {
    try {
      assertThat(CELLS.dividends(text)).allMatch(dividend -> Double.isFinite(dividend.amount()));
    } catch (BadCell bad) {
      assertThat(bad).hasMessageStartingWith("dividends: '");
    }
  }

  @Test
  void aTimestampHasItsDateInTheSessionsZone() throws BadCell {
    assertThat(CELLS.yearsToExpiry(Instant.parse("2026-01-02T20:00:00Z"))).isEqualTo(1 / 365.0);
  }

  @Test
  void dividendsThatArePaidAreLeftOut() throws BadCell {
    assertThat(CELLS.dividends("2026-01-02:9|2026-03-16:0.5| 0.75 : 0.6 |"))
        .isEqualTo(List.of(new Dividend(0.2, 0.5), new Dividend(0.75, 0.6)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"20260320", "2026-02-30", "2026-01-01", "03/04/2026", "1d", "1e999999999"})
  void anUnclearExpiryIsRefused(String text) {
    assertThatThrownBy(() -> CELLS.yearsToExpiry(text))
        .isInstanceOf(BadCell.class)
        .hasMessageStartingWith("expiry: '" + text);
  }
}
