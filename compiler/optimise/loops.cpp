// Specialises loops. The body is walked on the guess that nothing changes in it, and again on weaker guesses until
// the end of the body bears them out. Guesses are remembered, so a nested loop does not start afresh each time.
#include <utility>

#include "compiler/optimise/context.h"

namespace drillbook::optimiser {
namespace {

// A range that has grown this often is taken to grow without end.
constexpr int growths_before_widening = 2;

struct Counter {
  VariableId variable;  // Of the source.
  Value value;
};

class LoopWalk {
 public:
  /// `counter` is given for a Count.
  LoopWalk(Context& context, const Block& body, Word most_trips, std::optional<Counter> counter)
      : context_(context),
        source_body_(body),
        most_trips_(most_trips),
        source_counter_(counter),
        guesses_(context.loop_guesses[{&body, context.call_path}]),
        entry_(context.state()),
        head_(entry_) {}

  /// Emits the copies that come before the loop, and ends with the state at the end of the body.
  void run() {
    if (context_.is_patient()) {
      forget_ranges();
    }
    const Checkpoint start = context_.checkpoint();
    for (walk_once(); context_.is_reachable && revise(); walk_once()) {
      context_.roll_back(start);
    }
    for (const Carried& carried : carried_) {
      context_.emit(Copy{carried.head, carried.first});
    }
    if (context_.is_reachable) {
      carry_round();
    }
  }

  const State& head() const { return head_; }

  Block body;
  VariableId counter{};

 private:
  /// A variable of the output that takes a word or pool from one trip to the next.
  struct Carried {
    VariableId head;
    Operand first;
    VariableId variable;
    std::optional<std::size_t> part;  // None for a pool itself.
    Operand next;
  };

  void forget_ranges() {
    for (auto& [variable, guesses] : guesses_) {
      guesses.contents = {};
      for (auto& [part, guess] : guesses.parts) {
        guess = {};
      }
    }
  }

  void walk_once() {
    context_.begin_era();
    context_.spend(guesses_.size());
    carried_.clear();
    for (auto& [variable, guesses] : guesses_) {
      if (const auto first = context_.binding(entry_, variable)) {
        context_.bind(variable, guesses.is_lost ? std::nullopt : std::optional(guess_value(variable, *first, guesses)));
      }
    }
    head_ = context_.state();
    if (source_counter_) {
      counter = context_.fresh(Storage::word, source_counter_->value);
      context_.bind(source_counter_->variable, counter);
      context_.facts.assume_within(context_.facts.definition<Counted>(counter)->last,
                                   at_least(source_counter_->value.range.low));
    }
    body = walk_apart(context_, source_body_);
  }

  Operand guess_value(VariableId variable, Operand first, Guesses& guesses) {
    Parts parts = context_.parts_of(first);
    for (auto& [part, guess] : guesses.parts) {
      if (part < parts.size() && parts[part] && !guesses.lost_parts.contains(part)) {
        guess.range = hull(guess.range, context_.facts.range(*parts[part]));
        const VariableId head = context_.fresh(Storage::word, {guess.range, guess.range, {}, {}, true});
        carried_.push_back({head, context_.facts.settled(*parts[part]), variable, part});
        parts[part] = head;
      }
    }
    const Storage storage = context_.source[variable].storage;
    if (storage == Storage::word) {
      return *parts.front();
    }
    parts.resize(std::min(parts.size(), guesses.most_parts));
    std::for_each(guesses.lost_parts.begin(), guesses.lost_parts.lower_bound(parts.size()),
                  [&](std::size_t part) { parts[part].reset(); });
    const Range contents = guesses.contents.range =
        hull(guesses.contents.range, context_.facts[first.variable()].range);
    if (storage == Storage::list) {
      return context_.fresh_collection(storage, contents, std::move(parts), context_.list_name(variable));
    }
    const VariableId pool = context_.fresh_collection(storage, contents, std::move(parts));
    carried_.push_back({pool, first, variable, std::nullopt});
    return pool;
  }

  /// Whether the body must be walked again.
  bool revise() {
    const State end = context_.state();
    std::vector<VariableId> changed;
    head_.locals.find_changes(end.locals, changed);
    head_.globals.find_changes(end.globals, changed);
    context_.spend(changed.size());
    bool is_wrong = false;
    for (const VariableId variable : changed) {
      if (!source_counter_ || variable != source_counter_->variable) {
        is_wrong |= revise_shape(variable, *context_.binding(head_, variable), context_.binding(end, variable));
      }
    }
    for (Carried& carried : carried_) {
      const auto value = context_.binding(end, carried.variable);
      const Parts parts = value ? context_.parts_of(*value) : Parts();
      if (value && !carried.part) {
        carried.next = *value;
      } else if (value && *carried.part < parts.size() && parts[*carried.part]) {
        carried.next = *parts[*carried.part];
        is_wrong |= grow(guess_for(carried), needed(carried), drift_bound(carried));
      }
    }
    return is_wrong || narrow();
  }

  /// Notes the parts that turn out to change or to be unknown, and tells whether there are new ones.
  bool revise_shape(VariableId variable, Operand at_head, std::optional<Operand> at_end) {
    const bool is_new = !guesses_.contains(variable);
    Guesses& guesses = guesses_[variable];
    if (!at_end) {
      return guesses.is_lost = true;
    }
    const Parts before = context_.parts_of(at_head);
    const Parts after = context_.parts_of(*at_end);
    bool is_wrong = is_new;
    if (after.size() < before.size()) {
      guesses.most_parts = after.size();
      is_wrong = true;
    }
    for (std::size_t part = 0; part < std::min(before.size(), after.size()); ++part) {
      if (!before[part] || before[part] == after[part]) {
        continue;
      }
      if (!after[part] || (part > 0 && before.size() > short_list + 1)) {
        guesses.lost_parts.insert(part);
        is_wrong = true;
      } else {
        is_wrong |= guesses.parts.try_emplace(part, Guess{context_.facts.range(*after[part])}).second;
      }
    }
    if (context_.source[variable].storage != Storage::word) {
      const Range contents = context_.facts[at_end->variable()].range;
      is_wrong |= grow(guesses.contents, hull(context_.facts[at_head.variable()].range, contents), any_word);
    }
    return is_wrong;
  }

  Guess& guess_for(const Carried& carried) { return guesses_[carried.variable].parts[*carried.part]; }

  /// How far a running total can move in all the trips. Every trip spends a step, so even a Loop has only so many.
  std::optional<Range> whole_drift(const Carried& carried) const {
    const Drift trip = context_.facts.drift(carried.next);
    const Estimate whole = estimate(Operator::multiply, trip.amount, {0, most_trips_});
    return trip.base == carried.head && whole.is_safe ? std::optional(whole.range) : std::nullopt;
  }

  Range first_range(const Carried& carried) const { return context_.facts.range(carried.first, entry_.path); }

  Range drift_bound(const Carried& carried) const {
    const auto drift = whole_drift(carried);
    return drift ? estimate(Operator::add, first_range(carried), *drift).range : any_word;
  }

  Range needed(const Carried& carried) const {
    return meet(hull(first_range(carried), context_.facts.range(carried.next)), drift_bound(carried));
  }

  /// Makes a guess cover what is needed. One that keeps growing goes to `bound`, and after that without limit.
  bool grow(Guess& guess, Range needed, Range bound) const {
    if (guess.range.contains(needed)) {
      return false;
    }
    const int allowed = context_.is_patient() ? growths_before_widening : 0;
    if (guess.growths++ >= allowed && !guess.range.is_empty()) {
      const Range far = guess.growths > allowed + 2 ? any_word : bound;
      needed = {needed.low < guess.range.low ? far.low : needed.low,
                needed.high > guess.range.high ? far.high : needed.high};
    }
    guess.range = hull(guess.range, needed);
    return true;
  }

  /// Takes back what widening gave away needlessly, once.
  bool narrow() {
    if (std::exchange(has_narrowed_, true) || !context_.is_patient()) {
      return false;
    }
    bool is_narrower = false;
    for (const Carried& carried : carried_) {
      if (carried.part && guess_for(carried).range != needed(carried)) {
        guess_for(carried).range = needed(carried);
        is_narrower = true;
      }
    }
    return is_narrower;
  }

  /// Ends the body with copies that act as if all at once.
  void carry_round() {
    std::unordered_set<VariableId> heads;
    for (const Carried& carried : carried_) {
      heads.insert(carried.head);
    }
    Block copies;
    for (const Carried& carried : carried_) {
      Operand next = carried.part ? context_.facts.settled(carried.next) : carried.next;
      if (carried.next == carried.head) {
        continue;
      }
      if (next.is_variable() && heads.contains(next.variable())) {
        const VariableId spare = context_.program.add_variable(context_.program[carried.head].storage);
        body.push_back({Copy{spare, std::exchange(next, spare)}, context_.site});
      }
      copies.push_back({Copy{carried.head, next}, context_.site});
    }
    body.insert(body.end(), copies.begin(), copies.end());
    for (const Carried& carried : carried_) {
      if (const auto drift = carried.part && carried.first.is_variable() ? whole_drift(carried) : std::nullopt) {
        context_.facts[carried.head].drift = {carried.first, *drift};
      }
    }
  }

  Context& context_;
  const Block& source_body_;
  Word most_trips_;
  std::optional<Counter> source_counter_;
  std::map<VariableId, Guesses>& guesses_;
  const State entry_;
  State head_;
  std::vector<Carried> carried_;
  bool has_narrowed_ = false;
};

}  // namespace

void walk(Context& context, const Loop& loop) {
  const Label label = context.frame->labels[loop.label] = context.fresh_label();
  const std::size_t first_edge = context.open_edges.size();
  if (auto unrolled = try_to_unroll(context, loop)) {
    close_region(context, label, std::move(*unrolled), first_edge, false);
    return;
  }
  LoopWalk walked(context, loop.body, context.limits.steps, std::nullopt);
  walked.run();
  close_region(context, label, std::move(walked.body), first_edge, context.is_reachable);
}

void walk(Context& context, const Count& count) {
  const Operand first = context.word(count.first);
  const Operand last = context.word(count.last);
  const Range counters{context.facts.range(first).low, context.facts.range(last).high};
  if (counters.is_empty()) {
    return;
  }
  const Label label = context.frame->labels[count.label] = context.fresh_label();
  const std::size_t first_edge = context.open_edges.size();
  Block region;
  Block* const outer = std::exchange(context.block, &region);
  if (first.is_variable() || last.is_variable() || !try_to_unroll(context, count, first.literal(), last.literal())) {
    const Wide trips = std::min<Wide>(Wide{counters.high} - counters.low + 1, context.limits.steps);
    LoopWalk walked(context, count.body, static_cast<Word>(trips),
                    Counter{count.counter, {counters, counters, Counted{last}}});
    walked.run();
    context.emit(Count{context.fresh_label(), walked.counter, first, last, std::move(walked.body)});
    context.restore(walked.head());
  }
  context.block = outer;
  close_region(context, label, std::move(region), first_edge, false);
}

}  // namespace drillbook::optimiser
