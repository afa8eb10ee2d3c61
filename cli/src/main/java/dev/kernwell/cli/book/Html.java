package dev.kernwell.cli.book;

/** Builds markup. Text gets in only through {@link #text}, which escapes it. */
final class Html {
  private final StringBuilder markup = new StringBuilder();

  /** Opens an element with pairs of attribute names and values. */
  Html open(String tag, Object... attributes) {
    markup.append('<').append(tag);
    for (int i = 0; i < attributes.length; i += 2) {
      markup.append(' ').append(attributes[i]).append("=\"");
      text(String.valueOf(attributes[i + 1]));
      markup.append('"');
    }
    markup.append('>');
    return this;
  }

  Html close(String tag) {
    markup.append("</").append(tag).append(">\n");
    return this;
  }

  /** Adds a whole element that holds only text. */
  Html element(String tag, String text, Object... attributes) {
    return open(tag, attributes).text(text).close(tag);
  }

  Html text(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '<' -> markup.append("&lt;");
        case '>' -> markup.append("&gt;");
        case '&' -> markup.append("&amp;");
        case '"' -> markup.append("&quot;");
        default -> markup.append(Character.isISOControl(c) ? ' ' : c);
      }
    }
    return this;
  }

  /** Adds the page's own style sheet, which is no user's text. */
  Html style(String css) {
    markup.append("<style>\n").append(css);
    return close("style");
  }

  @Override
  public String toString() {
    return markup.toString();
  }
}
