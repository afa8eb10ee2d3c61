/** The engine for OpenCL devices. */
@NullMarked
package dev.kernwell.pricing.engine.opencl;

import org.jspecify.annotations.NullMarked;
