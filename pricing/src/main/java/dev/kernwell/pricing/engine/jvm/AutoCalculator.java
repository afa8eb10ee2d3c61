package dev.kernwell.pricing.engine.jvm;

import dev.kernwell.pricing.lattice.Auto;
import dev.kernwell.pricing.lattice.Contract;
import dev.kernwell.pricing.lattice.Greeks;
import java.util.Arrays;
import java.util.List;

/** The {@code auto} method. Its lattices differ from row to row, so vectors run along each. */
record AutoCalculator(Auto auto) implements Calculator {
  @Override
  public double[] prices(List<Contract> contracts) {
    double[] prices = new double[contracts.size()];
    Arrays.setAll(prices, i -> auto.price(contracts.get(i)));
    return prices;
  }

  @Override
  public List<Greeks> greeks(List<Contract> contracts) {
    return contracts.stream().map(auto::greeks).toList();
  }
}
