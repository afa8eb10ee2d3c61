package dev.kernwell.books;

/**
 * The rows of a block that make one chunk.
 *
 * @param from the first row
 * @param to the row after the last
 * @param footer the block's first row of text after the table, or its size
 * @param startsBook whether the first row is the one under the header
 */
record Slice(Rows rows, int from, int to, int footer, boolean startsBook) {}
