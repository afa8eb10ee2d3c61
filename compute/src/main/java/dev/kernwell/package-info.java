/** OpenCL devices, sessions, programs, kernels and buffers. */
@NullMarked
package dev.kernwell;

import org.jspecify.annotations.NullMarked;
