/**
 * Reads option books as people save them, and writes the results.
 *
 * <p>{@link dev.kernwell.books.BookReader} streams a CSV file or a workbook in chunks, {@link
 * dev.kernwell.books.ResultFormat} puts results beside each chunk's rows, and {@link
 * dev.kernwell.books.NumberColumn} streams one column of numbers. A message that asks for a setting
 * names it by the flag of the {@code kernwell} command; each setting's Javadoc gives its flag.
 */
@NullMarked
package dev.kernwell.books;

import org.jspecify.annotations.NullMarked;
