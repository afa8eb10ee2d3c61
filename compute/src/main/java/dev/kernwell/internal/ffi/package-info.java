/** Calls into the OpenCL loader, and the lifetimes of what it returns. */
@NullMarked
package dev.kernwell.internal.ffi;

import org.jspecify.annotations.NullMarked;
