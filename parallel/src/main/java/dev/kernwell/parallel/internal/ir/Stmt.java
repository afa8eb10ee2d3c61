package dev.kernwell.parallel.internal.ir;

import dev.kernwell.parallel.internal.ir.Expr.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A statement. Where one has a {@code line}, that is its place in Java, as in "Main.java:12". */
public sealed interface Stmt {
  /** The expressions of this statement itself. */
  default List<Expr> expressions() {
    return switch (this) {
      case Assign it -> List.of(it.target, it.value);
      case If it -> List.of(it.condition);
      case Check it -> Stream.concat(Stream.of(it.condition), it.details.stream()).toList();
      case Clear it -> List.of(it.array, it.zero);
      default -> List.of();
    };
  }

  /** The lists of statements directly inside this one. */
  default List<List<Stmt>> bodies() {
    return switch (this) {
      case If it -> List.of(it.then, it.otherwise);
      case Loop it -> List.of(it.body);
      case Phase it -> List.of(it.body);
      case Sequence it -> List.of(it.body);
      default -> List.of();
    };
  }

  /** This statement with each of its expressions and bodies replaced. */
  default Stmt map(UnaryOperator<Expr> expression, UnaryOperator<List<Stmt>> body) {
    return switch (this) {
      case Assign it ->
          new Assign(expression.apply(it.target), expression.apply(it.value), it.line);
      case If it ->
          new If(
              expression.apply(it.condition),
              body.apply(it.then),
              body.apply(it.otherwise),
              it.line);
      case Check it ->
          new Check(
              it.site,
              expression.apply(it.condition),
              it.details.stream().map(expression).toList(),
              it.line);
      case Clear it -> new Clear(it.array, it.length, expression.apply(it.zero));
      case Loop it -> new Loop(it.start, body.apply(it.body));
      case Phase it -> new Phase(body.apply(it.body));
      case Sequence it -> new Sequence(body.apply(it.body));
      default -> this;
    };
  }

  /** Some statements, and all those inside them. */
  static List<Stmt> all(List<Stmt> statements) {
    List<Stmt> all = new ArrayList<>(statements);
    for (int i = 0; i < all.size(); i++) {
      all.get(i).bodies().forEach(all::addAll);
    }
    return all;
  }

  /** Every expression in some statements, at any depth. */
  static Stream<Expr> parts(List<Stmt> statements) {
    return all(statements).stream()
        .flatMap(each -> each.expressions().stream())
        .flatMap(Expr::parts);
  }

  /** A place to go to. */
  final class Label {
    public static final Label BREAK = new Label();
    public static final Label CONTINUE = new Label();
  }

  /** Sets a variable or an element. */
  record Assign(Expr target, Expr value, String line) implements Stmt {}

  record If(Expr condition, List<Stmt> then, List<Stmt> otherwise, String line) implements Stmt {}

  /** Repeats its body until that goes elsewhere. Going to {@code start} begins the next round. */
  record Loop(Label start, List<Stmt> body) implements Stmt {}

  /** Where a label stands. It comes after every {@link Goto} that names it. */
  record Mark(Label label) implements Stmt {}

  record Goto(Label label) implements Stmt {}

  /**
   * Ends the item unless a condition holds, and reports a {@link Site}.
   *
   * @param details an index, a length, and then the item's coordinates
   */
  record Check(int site, Expr condition, List<Expr> details, String line) implements Stmt {}

  /** Makes a private or local array of zeros. */
  record Clear(Variable array, int length, Expr zero) implements Stmt {}

  /** What each item of a group does before they all wait for each other. */
  record Phase(List<Stmt> body) implements Stmt {}

  /** Statements that are filled in later than those around them. */
  record Sequence(List<Stmt> body) implements Stmt {}
}
