package dev.kernwell.reduce;

import dev.kernwell.Program;
import dev.kernwell.Session;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A session's plans, built on first use. Each has its own lock, so a slow build holds up no other
 * operation.
 */
final class Plans implements AutoCloseable {
  private static final class Slot {
    final ReentrantLock lock = new ReentrantLock();
    @Nullable Plan plan;
    boolean released;
  }

  private final Session session;
  private final Layout layout;
  private final Map<Operation, Slot> slots = new ConcurrentHashMap<>();

  Plans(Session session, Layout layout) {
    this.session = session;
    this.layout = layout;
  }

  static Plans of(Session session) {
    return session.attachment(Plans.class, owner -> new Plans(owner, Layout.of(owner.device())));
  }

  /** Runs the action with the operation's plan to itself. */
  <T> T use(Operation operation, Function<Plan, T> action) {
    return use(operation, session::build, action);
  }

  <T> T use(Operation operation, Function<String, Program> compiler, Function<Plan, T> action) {
    while (true) {
      Slot slot = slots.computeIfAbsent(operation, _ -> new Slot());
      slot.lock.lock();
      try {
        if (!slot.released) {
          if (slot.plan == null) {
            slot.plan = new Plan(session, operation, layout, compiler);
          }
          return action.apply(slot.plan);
        }
      } finally {
        slot.lock.unlock();
      }
    }
  }

  void release(Operation operation) {
    Slot slot = slots.remove(operation);
    if (slot == null) {
      return;
    }
    slot.lock.lock();
    try {
      slot.released = true;
      if (slot.plan != null) {
        slot.plan.close();
      }
    } finally {
      slot.lock.unlock();
    }
  }

  void releaseAll() {
    slots.keySet().forEach(this::release);
  }

  int size() {
    return slots.size();
  }

  /** The session owns the kernels and buffers, and frees them as it closes. */
  @Override
  public void close() {
    slots.clear();
  }
}
