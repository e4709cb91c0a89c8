#include "compiler/lower/audit.h"

#include <algorithm>

#include "compiler/lower/phases.h"
#include "compiler/lower/probing.h"

namespace drillbook::lower {
namespace {

bool is_arithmetic(ast::Change change) {
  return change == ast::Change::add || change == ast::Change::subtract || change == ast::Change::multiply;
}

}  // namespace

void Audit::expect(const check::Modifier& modifier) {
  first_occasion_ = entries_.size();
  for (std::size_t i = 0; l_.probes != nullptr && i < occasions_of(modifier.guard); ++i) {
    entries_.push_back({&modifier, l_.build.hold(0), hold(l_, zero(l_, modifier.value.type))});
  }
}

void Audit::record(std::size_t occasion, const Value& amount) {
  if (l_.probes != nullptr) {
    const Entry& entry = entries_[first_occasion_ + occasion];
    l_.build.copy(entry.is_in_force, 1);
    assign(l_, entry.amount, amount);
  }
}

void Audit::record_final(const check::Modifier& modifier, Operand wins) {
  if (l_.probes != nullptr) {
    entries_.push_back({&modifier, wins, {}});
  }
}

Value Audit::uncapped(const Value& start, const check::Modifier* left_out) const {
  const bool steps = start.type.is(Is::choice);
  Value number = steps ? zero(l_, Is::integer) : start;
  const auto round_off = [&] {
    if (number.type.is(Is::ratio) && routine_.result.present().is(Is::integer)) {
      number = round(l_, routine_.layering.rounding, number);
    }
  };
  bool is_multiplying = routine_.layering.multiplied_first;
  for (const Entry& entry : entries_) {
    const ast::Change change = entry.modifier->change;
    if (!is_arithmetic(change) || entry.modifier == left_out) {
      continue;
    }
    if (change != ast::Change::multiply && std::exchange(is_multiplying, false)) {
      round_off();
    }
    const bool widens = number.type.is(Is::integer) && entry.amount.type.is(Is::ratio);
    const Value before = widens ? convert(l_, number, Is::ratio) : number;
    number = hold(l_, before);
    l_.build.when(entry.is_in_force,
                  [&] { assign(l_, number, combine(l_, check::operator_of(change), before, entry.amount)); });
  }
  round_off();
  return steps ? combine(l_, ast::Operator::add, start, number) : number;
}

Value Audit::capped(const Value& number, Operand cap) const {
  Value result = hold(l_, number);
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const Entry& entry = entries_[i];
    const ast::Change change = entry.modifier->change;
    if (is_arithmetic(change)) {
      continue;
    }
    // Whatever `finally` sets, it sets it with or without a modifier, so zero can stand for it.
    const bool is_final = change == ast::Change::finally;
    const auto breaks = change == ast::Change::at_least ? ast::Operator::less : ast::Operator::greater;
    l_.build.when(l_.build.both(entry.is_in_force, is_final ? 1 : compare(l_, breaks, result, entry.amount)), [&] {
      assign(l_, result, is_final ? zero(l_, result.type) : entry.amount);
      l_.build.copy(cap, static_cast<ir::Word>(i));
    });
  }
  return result;
}

void Audit::judge(const Value& start, const check::Modifier& modifier) const {
  Builder& build = l_.build;
  const Operand cap = build.hold(-1);
  const Value without = uncapped(start, &modifier);
  const Value with = uncapped(start, nullptr);
  const Value capped_without = capped(without, cap);
  const Operand matters = compare(l_, ast::Operator::not_equal, capped_without, capped(with, cap));
  probe_when(l_, matters, {Probe::Kind::matters, &modifier.guard});
  build.when(build.both(build.invert(matters), compare(l_, ast::Operator::not_equal, with, without)), [&] {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (!is_arithmetic(entries_[i].modifier->change)) {
        probe_when(l_, build.equal(cap, static_cast<ir::Word>(i)),
                   {.kind = Probe::Kind::swallowed, .effect = &modifier.guard, .rival = &entries_[i].modifier->guard});
      }
    }
  });
}

void Audit::judge(const Value& start) const {
  // Coverage must hear that a modifier matters here, in case another job has a cap for it.
  if (explains(l_) && (entries_.empty() || is_arithmetic(entries_.back().modifier->change))) {
    return;
  }
  for (auto entry = entries_.begin(); entry != entries_.end();) {
    const check::Modifier& modifier = *entry->modifier;
    Operand is_in_force = 0;
    for (; entry != entries_.end() && entry->modifier == &modifier; ++entry) {
      is_in_force = l_.build.either(is_in_force, entry->is_in_force);
    }
    if (is_arithmetic(modifier.change)) {
      l_.build.when(is_in_force, [&] { judge(start, modifier); });
    }
  }
}

}  // namespace drillbook::lower
