package dev.kernwell.pricing.internal.method.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Jobs change from the scalar code to the vector code at any time, so no bit may differ. */
public class VectorBoundariesTest {
  @Test
  void vectorsGiveTheScalarBits() {
    checkEachTier();
  }

  public static void checkEachTier() {
    Random random = new Random(1);
    for (Tier tier : Tier.values()) {
      Boundaries scalar = new ScalarBoundary(tier);
      Boundaries vector = new VectorBoundaries(tier);
      for (int round = 0; round < 1200 / tier.sizes().pricePoints(); round++) {
        ScaledPut[] puts =
            Stream.generate(() -> RandomPuts.within(tier, random))
                .limit(vector.lanes())
                .toArray(ScaledPut[]::new);
        double[] spots = Stream.of(puts).mapToDouble(p -> RandomPuts.spot(p, random)).toArray();
        double[] premiums = spots.clone();
        vector.solve(puts);
        vector.premiums(premiums);
        Slopes[] slopes = new Slopes[puts.length];
        vector.slopes(slopes);
        for (int lane = 0; lane < puts.length; lane++) {
          double[] alone = {spots[lane]};
          scalar.solve(new ScaledPut[] {puts[lane]});
          scalar.premiums(alone);
          assertThat(vector.isSettled(lane)).isEqualTo(scalar.isSettled(0));
          if (scalar.isSettled(0)) {
            assertThat(premiums[lane]).as("%s", puts[lane]).isEqualTo(alone[0]);
          }
          if (scalar.isSettled(0) && alone[0] != Boundaries.EXERCISED) {
            Slopes[] expected = new Slopes[1];
            scalar.slopes(expected);
            assertThat(slopes[lane]).as("%s", puts[lane]).isEqualTo(expected[0]);
          }
        }
      }
    }
  }
}
