package dev.kernwell.parallel.internal.translate;

import dev.kernwell.parallel.internal.bytecode.Refusal;
import dev.kernwell.parallel.internal.ir.Expr;
import dev.kernwell.parallel.internal.ir.Expr.Constant;
import dev.kernwell.parallel.internal.ir.Expr.Element;
import dev.kernwell.parallel.internal.ir.Expr.Operation;
import dev.kernwell.parallel.internal.ir.Expr.Variable;
import dev.kernwell.parallel.internal.ir.Space;
import dev.kernwell.parallel.internal.ir.Stmt.Clear;
import dev.kernwell.parallel.internal.translate.Value.ArrayRef;
import dev.kernwell.parallel.internal.translate.Value.Host;
import dev.kernwell.parallel.internal.translate.Value.Marker;
import dev.kernwell.parallel.internal.translate.Value.Records;
import dev.kernwell.parallel.internal.translate.Value.Scalar;
import dev.kernwell.parallel.internal.translate.Value.Struct;
import java.lang.classfile.TypeKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Makes, reads and writes arrays, and keeps a group's own code from writing what its items share.
 */
final class Memory {
  /** Within what every driver gives an item, even in the largest groups. */
  private static final int MOST_PRIVATE_BYTES = 32 << 10;

  /** Whether the code being translated is a group's own, outside its phases. */
  boolean betweenPhases;

  /** Whether that code reads any shared array, which a launch may also pass under another name. */
  boolean readsBetweenPhases;

  long localBytes;
  private final Code code;
  private final Set<Variable> written = new HashSet<>();

  private final Set<Variable> madeByGroup = new HashSet<>();
  private final Map<Variable, Set<Variable>> pointsTo = new HashMap<>();
  private long privateBytes;

  Memory(Code code) {
    this.code = code;
  }

  Value allocate(Class<?> element, Expr length, Space space) {
    if (!(length instanceof Constant(Integer count)) || count < 0) {
      throw new Refusal(
          "make an array whose length is not a constant of 0 or more; use a static final int, or group.size()");
    }
    if (space == Space.LOCAL && (code.openLoops > 0 || !betweenPhases)) {
      throw new Refusal(
          "make local memory in a loop or a phase; make it at the start of the group");
    }
    List<ArrayRef> columns = new ArrayList<>();
    for (Class<?> column : Columns.of(element)) {
      Variable array = new Variable(Variable.TEMPORARY, TypeKind.from(column), space);
      reserve(space, (long) count * bytesOf(array.type()));
      if (betweenPhases && space == Space.PRIVATE) {
        madeByGroup.add(array);
      }
      code.add(
          new Clear(
              array, count, array.type() == TypeKind.LONG ? new Constant(0L) : Constant.ZERO));
      columns.add(new ArrayRef(array, length));
    }
    return element.isPrimitive() ? columns.getFirst() : new Records(element, columns);
  }

  private void reserve(Space space, long bytes) {
    if (space == Space.LOCAL) {
      localBytes += bytes;
    } else {
      privateBytes += bytes;
    }
    if (privateBytes > MOST_PRIVATE_BYTES) {
      throw new Refusal(
          "make more than "
              + MOST_PRIVATE_BYTES
              + " bytes of arrays for each item; capture a larger array");
    }
  }

  private static int bytesOf(TypeKind type) {
    return switch (type) {
      case BOOLEAN, BYTE -> 1;
      case SHORT, CHAR -> 2;
      default -> 4 * type.slotSize();
    };
  }

  Expr length(Value array) {
    return columns(array).getFirst().length();
  }

  Value load(Value array, Expr index) {
    Expr checked = checked(array, index);
    Deque<Expr> parts = new ArrayDeque<>();
    for (ArrayRef column : columns(array)) {
      readsBetweenPhases |= betweenPhases && column.pointer().space() != Space.PRIVATE;
      parts.add(code.hold(new Element(column.pointer(), checked)));
    }
    return assemble(array instanceof Records records ? records.type() : int.class, parts);
  }

  private static Value assemble(Class<?> type, Deque<Expr> parts) {
    if (type.isPrimitive()) {
      return new Scalar(parts.pop());
    }
    Struct struct =
        new Struct(type, new LinkedHashMap<>(), Arithmetic.binary("&", parts.pop(), Constant.ONE));
    Columns.fieldsOf(type)
        .forEach(field -> struct.fields().put(field, assemble(field.getType(), parts)));
    return struct;
  }

  void store(Value array, Expr index, Value value) {
    Expr checked = checked(array, index);
    List<Expr> parts = new ArrayList<>();
    takeApart(array instanceof Records records ? records.type() : int.class, value, parts);
    if (array instanceof Records) {
      parts.set(0, Arithmetic.binary("|", parts.getFirst(), new Constant(Columns.WRITTEN)));
    }
    List<ArrayRef> columns = columns(array);
    for (int i = 0; i < parts.size(); i++) {
      code.assign(writable(columns.get(i), checked), parts.get(i));
    }
  }

  private void takeApart(Class<?> type, Value value, List<Expr> parts) {
    if (type.isPrimitive()) {
      parts.add(value.number());
    } else if (value == Marker.NULL) {
      Columns.of(type).forEach(_ -> parts.add(Constant.ZERO));
    } else if (value instanceof Struct struct && struct.type() == type) {
      parts.add(struct.present());
      Columns.fieldsOf(type)
          .forEach(
              field ->
                  takeApart(
                      field.getType(), Objects.requireNonNull(struct.fields().get(field)), parts));
    } else {
      throw code.fail(ArrayStoreException::new);
    }
  }

  /** Applies an atomic function to an element, and returns the value that the element had. */
  Expr atomic(String function, Value array, Expr index, List<Expr> operands) {
    Element element = writable(columns(array).getFirst(), checked(array, index));
    if (element.array().space() == Space.PRIVATE) {
      throw new Refusal("use Atomics on an array of its own making, which no other item sees");
    }
    List<Expr> all = new ArrayList<>(operands);
    all.addFirst(Expr.of("&", element.type(), element));
    return code.hold(new Operation(function, element.type(), all));
  }

  private Element writable(ArrayRef array, Expr index) {
    Variable pointer = array.pointer();
    if (betweenPhases && pointer.space() != Space.PRIVATE) {
      throw new Refusal("write shared memory between phases; write it inside group.items");
    }
    if (!betweenPhases && madeByGroup.contains(pointer)) {
      throw new Refusal(
          "write, in a phase, an array that the group made with new; make it with group.localFloats or its like");
    }
    written.add(pointer);
    return new Element(pointer, index);
  }

  private Expr checked(Value array, Expr index) {
    Expr length = length(array);
    code.check(
        Expr.of("in_bounds", TypeKind.INT, index, length),
        index,
        length,
        (at, size) ->
            new ArrayIndexOutOfBoundsException(
                "Index " + at + " out of bounds for length " + size));
    if (index instanceof Constant(Integer at)
        && length instanceof Constant(Integer size)
        && (at < 0 || at >= size)) {
      // A compiler would refuse the access that follows.
      throw code.fail(ArrayIndexOutOfBoundsException::new);
    }
    return index;
  }

  private List<ArrayRef> columns(Value array) {
    return switch (code.requireNonNull(array)) {
      case ArrayRef plain -> List.of(plain);
      case Records records -> records.columns();
      case Host host ->
          throw new Refusal(
              "use an array of type "
                  + host.type().getSimpleName()
                  + "; use one flat array of primitives, or of records of primitives");
      default -> throw new Refusal("use this value as an array");
    };
  }

  /** Notes that a pointer may be given the value of another. */
  void alias(Variable pointer, Variable source) {
    pointsTo.computeIfAbsent(pointer, _ -> new HashSet<>()).add(source);
  }

  /** The arrays that the kernel may write, through any pointer. */
  Set<Variable> written() {
    Set<Variable> all = new HashSet<>();
    for (Deque<Variable> next = new ArrayDeque<>(written); !next.isEmpty(); ) {
      Variable pointer = next.pop();
      if (all.add(pointer)) {
        next.addAll(pointsTo.getOrDefault(pointer, Set.of()));
      }
    }
    return all;
  }
}
