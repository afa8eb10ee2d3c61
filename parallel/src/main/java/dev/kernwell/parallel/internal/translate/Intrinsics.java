package dev.kernwell.parallel.internal.translate;

import dev.kernwell.parallel.internal.ir.Expr;
import dev.kernwell.parallel.internal.ir.Expr.Operation;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's methods that become functions of OpenCL C or of {@code java.cl}. Any other method is
 * translated from the JDK's own bytecode, and so gives the JDK's own result.
 */
final class Intrinsics {
  /** The functions whose last bits are left to the platform, in Java as in OpenCL. */
  private static final Set<String> ROUNDED =
      Set.of(
          "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "exp",
          "expm1", "log", "log10", "log1p", "cbrt", "hypot");

  private Intrinsics() {}

  static Optional<Expr> of(Call call, List<Value> arguments, boolean mayRound) {
    if (arguments.isEmpty()
        || !call.type().parameterList().stream().allMatch(ClassDesc::isPrimitive)) {
      return Optional.empty();
    }
    List<Expr> operands = arguments.stream().map(Value::number).toList();
    String function =
        switch (call.owner().getName()) {
          case "java.lang.Math" -> math(call.name(), operands.getFirst(), true);
          case "java.lang.StrictMath" -> math(call.name(), operands.getFirst(), mayRound);
          case "java.lang.Integer", "java.lang.Long", "java.lang.Float", "java.lang.Double" ->
              bits(call.name(), operands.getFirst());
          default -> null;
        };
    return Optional.ofNullable(function)
        .map(name -> new Operation(name, TypeKind.from(call.type().returnType()), operands));
  }

  private static @Nullable String math(String name, Expr first, boolean mayRound) {
    String typed = Expr.nameOf(first.type()) + "_" + name;
    return switch (name) {
      case "sqrt", "floor", "ceil", "rint", "fma" -> name;
      case "min", "max", "abs" -> typed;
      case "pow" -> mayRound ? typed : null;
      default -> mayRound && ROUNDED.contains(name) ? name : null;
    };
  }

  private static @Nullable String bits(String name, Expr first) {
    String type = Expr.nameOf(first.type());
    return switch (name) {
      case "floatToRawIntBits" -> "as_int";
      case "doubleToRawLongBits" -> "as_long";
      case "intBitsToFloat" -> "int_as_float";
      case "longBitsToDouble" -> "as_double";
      case "bitCount" -> type + "_bit_count";
      case "numberOfLeadingZeros" -> type + "_leading_zeros";
      default -> null;
    };
  }
}
