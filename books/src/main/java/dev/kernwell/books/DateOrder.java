package dev.kernwell.books;

/** How to read a date such as 03/04/2026. */
public enum DateOrder {
  /** Day first: 3 April. */
  DMY,
  /** Month first: 4 March. */
  MDY
}
