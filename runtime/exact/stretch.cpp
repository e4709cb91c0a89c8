#include "runtime/exact/stretch.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "runtime/exact/liveness.h"
#include "runtime/sample/flow.h"

namespace drillbook::exact {
namespace {

using sample::Address;
using sample::Opcode;
using sample::Slot;

constexpr double strand_op_work = 15;
constexpr double waiting_work = 100;
// What one hand costs the solver.
constexpr double hand_work = 100;
constexpr double hand_op_work = 2;
/// No more unknown words than this are cheaper to enumerate, and merge, than to carry past another draw.
constexpr std::size_t few_words = 2;

bool holds(const std::vector<Slot>& slots, Slot slot) { return std::binary_search(slots.begin(), slots.end(), slot); }

}  // namespace

Meetings::Meetings(const sample::Code& code, dice::Holding& memory) : is_at(code.ops.size()) {
  for (Address address = 0; address < code.ops.size(); ++address) {
    const sample::Op& op = code.ops[address];
    if (is_jump(op)) {
      is_at[op.target] = true;
    } else if (op.code == Opcode::call) {
      is_at[address + 1] = true;
    }
  }
  live = live_slots(code, is_at, memory);
}

Stretch::Stretch(Walker& walker, const Meetings& meetings, Rolls& rolls, dice::Budget& budget, double most_work)
    : diagrams(budget),
      rows(diagrams),
      walker_(walker),
      code_(walker.machine.code),
      meetings_(meetings),
      draws_(walker, rolls, diagrams, rows),
      most_work_(most_work) {}

std::vector<Stretch::Arrival> Stretch::run(const Place& start) {
  start_ = start.path;
  Strand all(walker_.machine, diagrams, rows);
  if (!draw(start.pause, all)) {
    throw Abandoned{};
  }
  Position next = start_;
  ++next.back();
  wait(std::move(next), std::move(all));
  while (!waiting_.empty()) {
    auto earliest = waiting_.extract(waiting_.begin());
    follow(std::move(earliest.key()), std::move(earliest.mapped()));
  }
  return std::move(arrivals_);
}

/// As far as the next op at which it may meet others.
void Stretch::follow(Position position, Strand strand) {
  do {
    const sample::Op& op = code_.ops[position.back()];
    charge(op.code == Opcode::spend ? walker_.machine.words[op.a] : 1);
    Address next = position.back() + 1;
    switch (op.code) {
      case Opcode::spend: break;
      case Opcode::jump: next = op.target; break;
      case Opcode::jump_unless:
      case Opcode::count_on: next = branch(position, strand); break;
      case Opcode::call:
        position.emplace_back();
        next = op.target;
        break;
      case Opcode::go_back:
        position.pop_back();
        next = position.back() + 1;
        break;
      case Opcode::draw:
      case Opcode::note:
      case Opcode::finish:
        if (!pause(position, strand)) {
          return;
        }
        break;
      default: strand.execute(position.back());
    }
    position.back() = next;
  } while (!meetings_.is_at[position.back()]);
  wait(std::move(position), std::move(strand));
}

/// Gives the strand's next op. If its hands differ, those that fail the test go on as a strand of their own.
Address Stretch::branch(Position position, Strand& strand) {
  const sample::Op& op = code_.ops[position.back()];
  const bool counts = op.code == Opcode::count_on;
  const Address if_passed = counts ? op.target : position.back() + 1;
  const Address if_failed = counts ? position.back() + 1 : op.target;
  const Term word = strand.word(op.a);
  const Term passes =
      counts ? diagrams.combine(ir::Operator::less, word, strand.word(op.b)) : diagrams.select(word, {1}, {0});
  if (!strand.guard.allows(diagrams, passes)) {
    return if_failed;
  }
  if (const Term fails = diagrams.select(passes, {0}, {1}); strand.guard.allows(diagrams, fails)) {
    position.back() = if_failed;
    wait(std::move(position), strand.passing(fails));
    strand.guard.narrow(passes);
  }
  if (counts) {
    strand.set({op.a, diagrams.combine(ir::Operator::add, word, {1})});
  }
  return if_passed;
}

void Stretch::wait(Position position, Strand strand) {
  diagrams.spend(waiting_work);
  if (meetings_.is_at[position.back()]) {
    const std::span<const Address> calls = std::span(position).first(position.size() - 1);
    strand.forget_if([&](Slot slot) {
      return !holds(meetings_.live[position.back()], slot) &&
             std::none_of(calls.begin(), calls.end(),
                          [&](Address call) { return holds(meetings_.live[call + 1], slot); });
    });
  }
  if (const auto earlier = waiting_.find(position); earlier != waiting_.end()) {
    earlier->second.merge(strand);
  } else {
    waiting_.emplace(std::move(position), std::move(strand));
  }
}

/// At an op where a machine would pause. Does it and gives true, or ends the strand there.
bool Stretch::pause(const Position& position, Strand& strand) {
  sample::Machine& machine = walker_.machine;
  move_to(position, position.back(), machine);
  const Place* place = walker_.places.find(machine);
  // A loop around the start is the solver's to turn, for it may be a cycle.
  if (place == nullptr || (start_ < position && is_worth_going_on(*place, strand))) {
    if (machine.op().code == Opcode::note || draw(position.back(), strand)) {
      return true;
    }
    if (place == nullptr) {
      throw Abandoned{};
    }
  }
  strand.forget_if([&](Slot slot) {
    return !holds(place->words, slot) && !holds(place->lists, slot) && !holds(place->pools, slot);
  });
  arrivals_.push_back({place, std::move(strand)});
  return false;
}

bool Stretch::is_worth_going_on(const Place& place, const Strand& strand) {
  std::size_t words = 0;
  std::size_t items = 0;
  for (const Strand::Change& change : strand.changes()) {
    if (holds(place.words, change.slot)) {
      words += change.word.is_constant() ? 0 : 1;
    } else if (holds(place.lists, change.slot) || holds(place.pools, change.slot)) {
      items += change.row->ranks
                   ? change.row->size.offset
                   : std::ranges::count_if(change.row->items, [](Term item) { return !item.is_constant(); });
    }
  }
  const double hands = place.kind == Place::Kind::draw ? draws_.hands_at(strand, place.pause) : 1;
  // A stretch that starts with few hands is for the sake of the next roll.
  if (hands >= many_hands || (hands > 1 && hands_ < many_hands)) {
    return items > 0 || words > few_words;
  }
  return place.kind != Place::Kind::finish && items > few_words;
}

bool Stretch::draw(Address address, Strand& strand) {
  const double hands_before = std::exchange(hands_, hands_ * std::max(draws_.hands_at(strand, address), 1.0));
  charge(1);
  const std::optional<double> hands = draws_.draw(strand, address);
  hands_ = hands_before * hands.value_or(1);
  return hands.has_value();
}

void Stretch::charge(ir::Word steps) {
  if ((steps_ += steps) > walker_.machine.limits.steps) {
    throw Abandoned{};
  }
  diagrams.allowance = std::min(most_work_, hands_ * (hand_work + hand_op_work * ++ops_));
  diagrams.spend(strand_op_work);
}

}  // namespace drillbook::exact
