package dev.kernwell.parallel.internal.emit;

import dev.kernwell.parallel.internal.ir.Expr;
import dev.kernwell.parallel.internal.ir.Expr.Constant;
import dev.kernwell.parallel.internal.ir.Expr.Operation;
import dev.kernwell.parallel.internal.ir.Routine;
import dev.kernwell.parallel.internal.ir.Stmt;
import java.lang.classfile.TypeKind;
import java.util.List;

/**
 * Hides from NVIDIA's compiler the longs that it may get wrong, as {@code java.cl} explains. Other
 * drivers see them plainly, since a CPU's compiler needs that to vectorize.
 */
final class Disguises {
  private Disguises() {}

  static Routine disguise(Routine routine) {
    return routine.withBody(disguise(routine.body()));
  }

  private static List<Stmt> disguise(List<Stmt> statements) {
    return statements.stream()
        .map(each -> each.map(Disguises::disguise, Disguises::disguise))
        .toList();
  }

  private static Expr disguise(Expr expr) {
    return switch (expr.map(Disguises::disguise)) {
      case Constant(Long value) when value == 0 -> Expr.of("long_zero", TypeKind.LONG);
      case Operation(String cast, var _, List<Expr> operands) when cast.equals("(long)") ->
          new Operation("int_to_long", TypeKind.LONG, operands);
      case Expr other -> other;
    };
  }
}
