package dev.kernwell.parallel.internal.emit;

import dev.kernwell.parallel.internal.ir.Expr;
import dev.kernwell.parallel.internal.ir.Expr.Constant;
import dev.kernwell.parallel.internal.ir.Expr.Variable;
import dev.kernwell.parallel.internal.ir.Routine;
import dev.kernwell.parallel.internal.ir.Space;
import dev.kernwell.parallel.internal.ir.Stmt;
import dev.kernwell.parallel.internal.ir.Stmt.Assign;
import dev.kernwell.parallel.internal.ir.Stmt.Check;
import dev.kernwell.parallel.internal.ir.Stmt.Clear;
import dev.kernwell.parallel.internal.ir.Stmt.Goto;
import dev.kernwell.parallel.internal.ir.Stmt.If;
import dev.kernwell.parallel.internal.ir.Stmt.Label;
import dev.kernwell.parallel.internal.ir.Stmt.Loop;
import dev.kernwell.parallel.internal.ir.Stmt.Mark;
import dev.kernwell.parallel.internal.ir.Stmt.Phase;
import dev.kernwell.parallel.internal.ir.Stmt.Sequence;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.TypeKind;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints a kernel as OpenCL C, with the line of Java beside each statement that starts one. */
final class Printer {
  private static final String BARRIER = "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);";
  private static final Map<String, String> HELPERS = readHelpers();

  private final Routine routine;
  private final boolean isLooped;
  private final Expressions expressions;
  private final Map<Variable, Long> mentions;
  private final Set<Variable> declared = new HashSet<>();
  private final Map<Label, String> labels = new HashMap<>();
  private final StringBuilder text = new StringBuilder();
  private int depth = 1;
  private String lastLine = "";

  /** What an item does once it has reported a fault. */
  private String onFault = "return;";

  Printer(Routine routine, Layout layout) {
    this.isLooped = layout == Layout.LOOPED;
    this.routine = routine;
    this.expressions = new Expressions(routine.body());
    this.mentions = mentionsIn(routine.body());
  }

  KernelText print(Precision precision) {
    List<Variable> parameters =
        new ArrayList<>(routine.inputs().stream().filter(mentions::containsKey).toList());
    routine.extents().stream()
        .filter(Variable.class::isInstance)
        .forEach(each -> parameters.add((Variable) each));
    declared.addAll(parameters);
    declared.addAll(routine.ids());
    List<String> signature =
        new ArrayList<>(parameters.stream().map(expressions::declare).toList());
    boolean canFail = canFail(routine.body());
    if (canFail) {
      signature.add("global int* fault");
      expressions.functions.add("report_fault");
    }
    declareArrays();
    if (routine.groupSize() > 0) {
      printGroup();
    } else {
      printItems();
    }

    Set<TypeKind> types =
        Stream.concat(parameters.stream(), Stmt.parts(routine.body()))
            .map(Expr::type)
            .collect(Collectors.toSet());
    StringBuilder source =
        new StringBuilder(precision == Precision.FAST ? "" : "#pragma OPENCL FP_CONTRACT OFF\n");
    if (types.contains(TypeKind.DOUBLE)) {
      source.append("#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n");
    }
    if (expressions.functions.contains("atom_add")) {
      source.append("#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable\n");
    }
    expressions.functions.stream()
        .filter(HELPERS::containsKey)
        .forEach(each -> source.append('\n').append(HELPERS.get(each)).append('\n'));
    String name =
        "java_"
            + routine.name().replaceAll("^lambda\\$|\\$.*|\\W", "").replaceAll("(?<=.{60}).*", "");
    source.append('\n');
    if (routine.groupSize() > 0 && !isLooped) {
      source.append(
          "__attribute__((reqd_work_group_size(%s, 1, 1)))\n".formatted(routine.groupSize()));
    }
    source.append(
        "kernel void %s(%s) {\n%s}\n".formatted(name, String.join(", ", signature), text));
    return new KernelText(name, source.toString(), parameters, canFail, types);
  }

  private void declareArrays() {
    for (Stmt statement : Stmt.all(routine.body())) {
      if (statement instanceof Clear(Variable array, int length, var _)) {
        declared.add(array);
        line(
            "%s%s %s[%s];"
                .formatted(
                    array.space() == Space.LOCAL ? "local " : "",
                    Expr.nameOf(array.type()),
                    expressions.print(array),
                    Math.max(1, length)));
      }
    }
  }

  private void printItems() {
    List<Variable> ids = routine.ids();
    StringJoiner outside = new StringJoiner(" || ", "if (", ") return;");
    for (int i = isLooped ? 1 : 0; i < ids.size(); i++) {
      line(expressions.declare(ids.get(i)) + " = get_global_id(" + i + ");");
      outside.add(
          expressions.print(Expr.of(">=", TypeKind.INT, ids.get(i), routine.extents().get(i))));
    }
    if (isLooped) {
      String width = expressions.print(routine.extents().getFirst());
      line("int row_share = (%s - 1) / get_global_size(0) + 1;".formatted(width));
      line("int row_start = get_global_id(0) * row_share;");
      line("int row_end = row_start + int_min(row_share, %s - row_start);".formatted(width));
      expressions.functions.add("int_min");
      printFor(ids.getFirst(), "row_start", "row_end", routine.body());
    } else {
      line(outside.toString());
      print(routine.body());
    }
  }

  private void printFor(Variable counter, String start, String end, List<Stmt> body) {
    line(
        "for (int %1$s = %2$s; %1$s < %3$s; %1$s++) {"
            .formatted(expressions.print(counter), start, end));
    indented(body);
    line("}");
  }

  private void printGroup() {
    line(expressions.declare(routine.ids().getFirst()) + " = get_group_id(0);");
    if (!isLooped) {
      line(expressions.declare(routine.ids().getLast()) + " = get_local_id(0);");
    }
    if (!isLooped
        && Stmt.all(routine.body()).stream()
            .anyMatch(each -> each instanceof Phase(List<Stmt> body) && canFail(body))) {
      line(
          "// Phases take turns with two flags, so that none is set while a slower item still reads it.");
      line("local int failed[2];");
      line("int turn = 0;");
      line("if (get_local_id(0) == 0) failed[0] = failed[1] = 0;");
      line(BARRIER);
    }
    print(routine.body());
  }

  private void print(List<Stmt> statements) {
    for (Stmt statement : statements) {
      String declaration = declareFor(statement);
      switch (statement) {
        case Assign it ->
            line(
                (declaration.isEmpty() ? expressions.print(it.target()) : declaration)
                    + " = "
                    + expressions.print(it.value())
                    + ";",
                it.line());
        case If it -> printIf(it);
        case Loop loop -> printLoop(loop.body());
        case Mark(Label label) -> line(nameOf(label) + ":;");
        case Goto(Label label) -> line(jumpTo(label));
        case Check check -> printCheck(check);
        case Clear clear -> printClear(clear);
        case Phase phase -> printPhase(phase.body());
        case Sequence sequence -> print(sequence.body());
      }
    }
  }

  /**
   * Declares the variables that are first met in a statement and not confined to one of its bodies.
   * The declaration of an assignment's own target is returned, to share its line.
   */
  private String declareFor(Stmt statement) {
    List<Map<Variable, Long>> inside =
        statement.bodies().stream().map(Printer::mentionsIn).toList();
    String own = "";
    for (Variable variable : mentionsIn(List.of(statement)).keySet()) {
      if (inside.stream()
              .noneMatch(body -> Objects.equals(body.get(variable), mentions.get(variable)))
          && declared.add(variable)) {
        if (statement instanceof Assign assign && assign.target().equals(variable)) {
          own = expressions.declare(variable);
        } else {
          line(expressions.declare(variable) + ";");
        }
      }
    }
    return own;
  }

  private void printIf(If test) {
    String opening = "if (" + expressions.print(test.condition()) + ") ";
    if (test.otherwise().isEmpty()
        && test.then().size() == 1
        && test.then().getFirst() instanceof Goto(Label label)) {
      line(opening + jumpTo(label), test.line());
      return;
    }
    line(opening + "{", test.line());
    indented(test.then());
    if (!test.otherwise().isEmpty()) {
      line("} else {");
      indented(test.otherwise());
    }
    line("}");
  }

  private void printLoop(List<Stmt> body) {
    if (!body.isEmpty()
        && body.getFirst() instanceof If test
        && test.otherwise().isEmpty()
        && test.then().equals(List.of(new Goto(Label.BREAK)))) {
      line("while (" + expressions.print(test.condition().negated()) + ") {", test.line());
      indented(body.subList(1, body.size()));
    } else {
      line("while (true) {");
      indented(body);
    }
    line("}");
  }

  private void printCheck(Check check) {
    List<Expr> details = new ArrayList<>(check.details());
    while (details.size() < KernelText.FAULT_INTS - 1) {
      details.add(Constant.ZERO);
    }
    String test =
        check.condition().equals(Constant.ZERO)
            ? ""
            : "if (" + expressions.print(check.condition().negated()) + ") ";
    line(
        "%s{ report_fault(fault, %s, %s); %s }"
            .formatted(test, check.site(), expressions.print(details), onFault),
        check.line());
  }

  /**
   * Every item goes round equally often, since some drivers get uneven loops wrong near a barrier.
   */
  private void printClear(Clear clear) {
    String array = expressions.print(clear.array());
    String zero = expressions.print(clear.zero());
    if (isLooped || clear.array().space() == Space.PRIVATE) {
      line(
          "for (int cleared = 0; cleared < %s; cleared++) %s[cleared] = %s;"
              .formatted(clear.length(), array, zero));
      return;
    }
    String index = "cleared + " + expressions.print(routine.ids().getLast());
    line(
        "for (int cleared = 0; cleared < %s; cleared += %s) if (%s < %1$s) %s[%3$s] = %s;"
            .formatted(clear.length(), routine.groupSize(), index, array, zero));
    line(BARRIER);
  }

  /** An item that fails still goes to the barrier, after which its whole group stops. */
  private void printPhase(List<Stmt> body) {
    if (isLooped) {
      printFor(routine.ids().getLast(), "0", String.valueOf(routine.groupSize()), body);
      return;
    }
    if (routine.readsBetweenPhases()) {
      line(BARRIER);
    }
    String end = canFail(body) ? nameOf(new Label()) : "";
    onFault = "atomic_or(&failed[turn], 1); goto " + end + ";";
    line("{");
    indented(body);
    line("}");
    onFault = "return;";
    line(end.isEmpty() ? BARRIER : end + ": " + BARRIER);
    if (!end.isEmpty()) {
      line("if (failed[turn]) return;");
      line("turn ^= 1;");
    }
  }

  private String jumpTo(Label label) {
    return label.equals(Label.BREAK)
        ? "break;"
        : label.equals(Label.CONTINUE) ? "continue;" : "goto " + nameOf(label) + ";";
  }

  private String nameOf(Label label) {
    return labels.computeIfAbsent(label, _ -> "label" + (labels.size() + 1));
  }

  private void indented(List<Stmt> body) {
    depth++;
    print(body);
    depth--;
  }

  private void line(String code) {
    text.append("  ".repeat(depth)).append(code).append('\n');
  }

  private void line(String code, String javaLine) {
    boolean isNew = !javaLine.isEmpty() && !javaLine.equals(lastLine);
    line(isNew ? code + "  // " + javaLine.replaceAll("[^\\w.:$-]", "_") : code);
    lastLine = javaLine;
  }

  private static boolean canFail(List<Stmt> statements) {
    return Stmt.all(statements).stream().anyMatch(Check.class::isInstance);
  }

  private static Map<Variable, Long> mentionsIn(List<Stmt> statements) {
    return Stmt.parts(statements)
        .filter(Variable.class::isInstance)
        .collect(
            Collectors.groupingBy(Variable.class::cast, LinkedHashMap::new, Collectors.counting()));
  }

  /**
   * Each paragraph of the file is one function. A paragraph with INTEGER or REAL serves two types.
   */
  private static Map<String, String> readHelpers() {
    Map<String, String> helpers = new HashMap<>();
    try (InputStream in = Objects.requireNonNull(Printer.class.getResourceAsStream("java.cl"))) {
      Pattern name = Pattern.compile("(?m)^\\w+ (\\w+)\\(");
      new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .replace("\r", "")
          .transform(all -> Arrays.stream(all.split("\n\n")))
          .flatMap(
              each ->
                  Stream.of(
                      each.replace("INTEGER", "int").replace("REAL", "float"),
                      each.replace("INTEGER", "long").replace("REAL", "double")))
          .flatMap(
              each ->
                  Lowering.GUARDED.stream()
                      .map(function -> each.replace("FUNCTION", function))
                      .distinct())
          .forEach(
              each ->
                  name.matcher(each)
                      .results()
                      .forEach(found -> helpers.put(found.group(1), each.strip())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return helpers;
  }
}
