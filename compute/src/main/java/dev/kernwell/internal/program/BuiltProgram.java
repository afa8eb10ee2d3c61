package dev.kernwell.internal.program;

import java.util.List;

/**
 * A driver's binary, with what is needed to load it safely.
 *
 * @param signatures stored because some drivers describe parameters only after a source build
 */
@SuppressWarnings("ArrayRecordComponent") // The binary is large, and is never changed or compared.
public record BuiltProgram(
    Target target, String options, List<Signature> signatures, byte[] binary) {}
