package dev.kernwell.pricing.lattice;

/** A price and its five Greeks. */
public record Greeks(
    double price, double delta, double gamma, double theta, double vega, double rho) {

  /** How many markets {@link #market} makes. */
  public static final int MARKETS = 5;

  /** Returns market 0, the contract's own; 1 and 2, volatility up and down; 3 and 4, the rate. */
  public static Contract market(Contract contract, int index) {
    double direction = index % 2 == 1 ? 1 : -1;
    double volatilityBump = index == 1 || index == 2 ? Accuracy.RELATIVE_VOLATILITY_BUMP : 0;
    double rateBump = index >= 3 ? Accuracy.RATE_BUMP : 0;
    return contract.with(
        contract.spot(),
        contract.rate() + direction * rateBump,
        contract.volatility() * (1 + direction * volatilityBump));
  }

  /** Combines the quote in a contract's own market with its prices in all {@link #MARKETS}. */
  public static Greeks of(Contract contract, Quote quote, double[] prices) {
    if (quote.exercised()) {
      return new Greeks(quote.price(), quote.delta(), 0, 0, 0, 0);
    }
    double volatilityBump = Accuracy.RELATIVE_VOLATILITY_BUMP * contract.volatility();
    return new Greeks(
        quote.price(),
        quote.delta(),
        quote.gamma(),
        quote.theta(contract),
        volatilityBump > 0 ? (prices[1] - prices[2]) / (2 * volatilityBump) : 0,
        (prices[3] - prices[4]) / (2 * Accuracy.RATE_BUMP));
  }

  /** Writes the six numbers into six columns. */
  public void store(double[][] columns, int row) {
    columns[0][row] = price;
    columns[1][row] = delta;
    columns[2][row] = gamma;
    columns[3][row] = theta;
    columns[4][row] = vega;
    columns[5][row] = rho;
  }
}
