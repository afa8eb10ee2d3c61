package dev.kernwell.books;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Puts a {@link Plan} into words, so that nothing about a file is decided silently. */
final class Description {
  private final Plan plan;
  private final Heading heading;
  private final Columns columns;

  Description(Plan plan) {
    this.plan = plan;
    this.heading = plan.heading();
    this.columns = plan.columns();
  }

  List<String> sentences(String kindOfFile) {
    List<String> sentences = new ArrayList<>();
    List<String> file = new ArrayList<>(List.of(kindOfFile));
    file.addAll(plan.conventions().describe());
    if (plan.conventions().hasExpiryDates() || plan.symbols()) {
      file.add("expiries counted from " + plan.conventions().date());
    }
    sentences.add("Read " + heading.file() + ": " + String.join(", ", file) + ".");
    if (plan.isChain()) {
      boolean callsLeft = firstOwnColumn(columns) <= firstOwnColumn(plan.options().getLast());
      sentences.add(
          "Each line holds a call and a put (%s on the left), and gives two rows, call first."
              .formatted(callsLeft ? "calls" : "puts"));
    }
    addList(sentences, "Columns: ", sources());
    List<String> unread = unreadHeaders();
    if (!unread.isEmpty()) {
      sentences.add("Not used: " + Text.quoteAll(unread) + ".");
    }
    if (plan.quotes()) {
      sentences.add("Market price: " + quoteSource() + ".");
    }
    addWarnings(sentences);
    return sentences;
  }

  private int firstOwnColumn(Columns option) {
    for (Field field : Field.values()) {
      if (columns.of(field) != plan.options().getLast().of(field)) {
        return option.of(field);
      }
    }
    return 0;
  }

  private static void addList(List<String> sentences, String start, List<String> items) {
    if (!items.isEmpty()) {
      sentences.add(start + String.join("; ", items) + ".");
    }
  }

  /** Lists the inputs that are not simply under their documented header. */
  private List<String> sources() {
    List<String> sources = new ArrayList<>();
    List<String> fromMarket = new ArrayList<>();
    for (Field field : Field.values()) {
      if (field == Field.SYMBOL && plan.symbols()) {
        sources.add("listed contracts from " + headers(field) + sharesNote());
      } else if (isRenamed(field)) {
        sources.add(field.label + " from " + headers(field));
      }
      if (plan.inMarket(field)) {
        fromMarket.add(field.label);
      } else if (plan.flagged().contains(field)
          && !columns.has(field)
          && !(plan.quotes() && field == Field.VOLATILITY)) {
        sources.add(field.label + " from " + field.flag());
      }
    }
    if (plan.market() != null) {
      sources.add(String.join(", ", fromMarket) + " from " + plan.market().describe());
    }
    return sources;
  }

  private boolean isRenamed(Field field) {
    return columns.has(field)
        && !(field == Field.MARKET_PRICE || field == Field.BID || field == Field.ASK)
        && !Text.key(heading.name(columns.of(field))).equals(field.keys.getFirst());
  }

  private String sharesNote() {
    return plan.quotes() || plan.supplies(Field.MULTIPLIER) ? "" : ", 100 shares each";
  }

  private String headers(Field field) {
    Set<String> names = new LinkedHashSet<>();
    for (Columns option : plan.options()) {
      if (option.has(field)) {
        names.add(Text.quote(heading.name(option.of(field))));
      }
    }
    return String.join(" and ", names);
  }

  private List<String> unreadHeaders() {
    Set<String> unread = new LinkedHashSet<>();
    for (int column = 0; column < heading.names().size(); column++) {
      boolean read = heading.names().get(column).isBlank();
      for (Field field : Field.values()) {
        read |= columns.of(field) == column || plan.options().getLast().of(field) == column;
      }
      if (!read) {
        unread.add(heading.name(column));
      }
    }
    return List.copyOf(unread);
  }

  private String quoteSource() {
    String middle = "the middle of " + headers(Field.BID) + " and " + headers(Field.ASK);
    if (!columns.has(Field.MARKET_PRICE)) {
      return plan.flagged().contains(Field.MARKET_PRICE) ? Field.MARKET_PRICE.flag() : middle;
    }
    return "column "
        + headers(Field.MARKET_PRICE)
        + (plan.hasBidAndAsk()
            ? ", or where that is empty or 0 " + middle + " (always: --mid)"
            : "");
  }

  private void addWarnings(List<String> sentences) {
    for (Field field : Field.values()) {
      if (columns.has(field) && (plan.flagged().contains(field) || plan.inMarket(field))) {
        sentences.add(
            "Warning: the book has its own %s, so %s only fills the empty cells."
                .formatted(field.label, plan.inMarket(field) ? "--market" : field.flag()));
      }
    }
    sentences.addAll(plan.flags().warnings());
    if (plan.market() != null) {
      sentences.addAll(plan.market().warnings());
    }
    if (plan.conventions().hasLongExpiries()) {
      sentences.add(
          "Warning: most expiries are over 10 years; if they are days, say --column days="
              + headers(Field.EXPIRY)
              + ".");
    }
    if (plan.severalUnderlyings()
        && plan.flagged().contains(Field.SPOT)
        && !columns.has(Field.SPOT)
        && !plan.inMarket(Field.SPOT)) {
      sentences.add(
          "Warning: --spot gives several underlyings the same price; --market gives each its own.");
    }
  }
}
