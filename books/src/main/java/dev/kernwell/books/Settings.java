package dev.kernwell.books;

import java.time.LocalDate;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about a table.
 *
 * @param date the day that expiry dates are counted from
 * @param headers the header that the user named for a field
 * @param percent the fields whose bare numbers are percentages
 */
record Settings(
    FileFormat format,
    LocalDate date,
    @Nullable DateOrder dateOrder,
    Map<Field, String> headers,
    Set<Field> percent) {}
