package dev.kernwell.parallel.internal.emit;

import dev.kernwell.parallel.internal.ir.Expr.Variable;
import dev.kernwell.parallel.internal.ir.Routine;
import dev.kernwell.parallel.internal.prove.Doubts;
import java.lang.classfile.TypeKind;
import java.util.List;
import java.util.Set;

/**
 * A kernel in OpenCL C.
 *
 * @param parameters what it takes, in order, before the buffer for a fault
 * @param canFail whether it takes that buffer
 */
public record KernelText(
    String name, String source, List<Variable> parameters, boolean canFail, Set<TypeKind> types) {
  /** A fault is reported as its site, an index, a length, and three coordinates of an item. */
  public static final int FAULT_INTS = 6;

  /** Runs the last stages. */
  public static KernelText of(
      Routine routine, Doubts doubts, Precision precision, Layout layout, boolean isForNvidia) {
    Routine plain = Tidier.tidy(Lowering.lower(routine, doubts, precision));
    return new Printer(isForNvidia ? Disguises.disguise(plain) : plain, layout).print(precision);
  }
}
