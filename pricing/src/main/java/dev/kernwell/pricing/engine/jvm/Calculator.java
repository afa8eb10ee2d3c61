package dev.kernwell.pricing.engine.jvm;

import dev.kernwell.pricing.lattice.Contract;
import dev.kernwell.pricing.lattice.Greeks;
import java.util.List;

/** One method over a block of valid contracts. An instance serves one thread. */
interface Calculator {
  double[] prices(List<Contract> contracts);

  List<Greeks> greeks(List<Contract> contracts);
}
