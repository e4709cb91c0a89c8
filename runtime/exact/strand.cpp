#include "runtime/exact/strand.h"

#include <algorithm>
#include <array>
#include <utility>

#include "runtime/geometry/natives.h"

namespace drillbook::exact {
namespace {

using ir::Operator;
using ir::Word;
using sample::Opcode;
using sample::Slot;

constexpr double row_work = 40;
constexpr double change_work = 3;
/// Rows are copied whenever they change, and are not charged to the memory.
constexpr Word longest_row = 1000;

}  // namespace

const Strand::Change* Strand::find(Slot slot) const {
  const auto found = std::ranges::lower_bound(changes_, slot, {}, &Change::slot);
  return found != changes_.end() && found->slot == slot ? &*found : nullptr;
}

Term Strand::word(Slot slot) const {
  const Change* change = find(slot);
  return change != nullptr ? change->word : Term{machine_->words[slot]};
}

std::shared_ptr<const Row> Strand::row(Slot slot) const {
  if (const Change* change = find(slot)) {
    return change->row;
  }
  const sample::Pool& pool = machine_->pools[slot];
  const bool is_pool = machine_->code.storage(slot) == ir::Storage::pool;
  Row known{.size = {is_pool ? pool.size() : std::ssize(machine_->lists[slot].items())}, .die = {pool.die()}};
  if (known.size.offset > longest_row) {
    throw Abandoned{};
  }
  diagrams_->spend(row_work + static_cast<double>(known.size.offset));
  for (auto group = pool.groups().rbegin(); group != pool.groups().rend(); ++group) {
    known.items.insert(known.items.end(), group->count, {group->face});
  }
  for (const Word item : machine_->lists[slot].items()) {
    known.items.push_back({item});
  }
  return std::make_shared<const Row>(std::move(known));
}

void Strand::set(Change change) {
  const auto found = std::ranges::lower_bound(changes_, change.slot, {}, &Change::slot);
  if (found != changes_.end() && found->slot == change.slot) {
    *found = std::move(change);
  } else {
    diagrams_->spend(static_cast<double>(changes_.end() - found));
    changes_.insert(found, std::move(change));
  }
}

void Strand::set(Slot slot, Row row) {
  if (diagrams_->high(row.size) > std::min(longest_row, machine_->limits.list_items)) {
    throw Abandoned{};
  }
  diagrams_->spend(row_work);
  set({slot, {}, std::make_shared<const Row>(std::move(row))});
}

void Strand::require(Operator comparison, Term left, Term right) const {
  if (guard.allows(*diagrams_, diagrams_->select(diagrams_->combine(comparison, left, right), {0}, {1}))) {
    throw Abandoned{};
  }
}

Term Strand::compute(const sample::Op& op) const {
  const auto which = static_cast<Operator>(op.code);
  Term right = word(op.b);
  if ((op.code == Opcode::floor_divide || op.code == Opcode::floor_modulo) && !right.is_constant()) {
    right = diagrams_->select(guard.whole(*diagrams_), right, {1});
  }
  return diagrams_->combine(which, word(op.a), right);
}

Term Strand::call_native(sample::Address address) const {
  const std::vector<Slot>& reads = machine_->code.details[address].reads;
  std::array<Word, geometry::most_operands> operands{};
  std::transform(reads.begin(), reads.end(), operands.begin(),
                 [&](Slot slot) { return word(slot).is_constant() ? word(slot).offset : throw Abandoned{}; });
  return {geometry::natives()[machine_->code.source<ir::Native>(address).number].function(operands.data())};
}

Term Strand::get(Slot list, Term position) const {
  require(Operator::less_equal, {0}, position);
  if (position.is_constant() && find(list) == nullptr) {
    const auto items = machine_->lists[list].items();
    require(Operator::less, position, {std::ssize(items)});
    return {items[position.offset]};
  }
  const auto items = row(list);
  require(Operator::less, position, items->size);
  return rows_->at(*items, position);
}

void Strand::execute(sample::Address address) {
  const sample::Op& op = machine_->code.ops[address];
  if (op.code <= Opcode::either) {
    set({op.to, compute(op)});
    return;
  }
  switch (op.code) {
    case Opcode::copy: set({op.to, word(op.a)}); break;
    case Opcode::select: set({op.to, diagrams_->select(word(op.a), word(op.b), word(op.c))}); break;
    case Opcode::native: set({op.to, call_native(address)}); break;
    case Opcode::length: set({op.to, row(op.a)->size}); break;
    case Opcode::get: set({op.to, get(op.a, word(op.b))}); break;
    case Opcode::set:
      require(Operator::less_equal, {0}, word(op.b));
      require(Operator::less, word(op.b), row(op.a)->size);
      set(op.a, rows_->with_item(*row(op.a), word(op.b), word(op.c)));
      break;
    case Opcode::append: set(op.a, rows_->joined(*row(op.a), {{1}, {word(op.b)}})); break;
    case Opcode::append_list: set(op.a, rows_->joined(*row(op.a), *row(op.b))); break;
    case Opcode::copy_list:
    case Opcode::copy_pool:
    case Opcode::sort_pool:
      require(Operator::less_equal, row(op.a)->size, {machine_->limits.list_items});
      set({op.to, {}, row(op.a)});
      break;
    case Opcode::make_list: {
      Row list;
      for (const Slot slot : machine_->code.details[address].reads) {
        list.items.push_back(word(slot));
      }
      list.size = {std::ssize(list.items)};
      set(op.to, std::move(list));
      break;
    }
    case Opcode::slice:
      require(Operator::less_equal, {0}, word(op.b));
      require(Operator::less_equal, word(op.b), word(op.c));
      require(Operator::less_equal, word(op.c), row(op.a)->size);
      set(op.to, rows_->slice(*row(op.a), word(op.b), word(op.c)));
      break;
    default: throw Abandoned{};
  }
}

Strand Strand::passing(Term test) const {
  diagrams_->spend(row_work + change_work * static_cast<double>(changes_.size()));
  Strand part = *this;
  part.guard.narrow(test);
  return part;
}

void Strand::merge(const Strand& other) {
  std::vector<Slot> slots;
  for (const Strand* strand : {static_cast<const Strand*>(this), &other}) {
    for (const Change& change : strand->changes_) {
      slots.push_back(change.slot);
    }
  }
  std::sort(slots.begin(), slots.end());
  slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
  diagrams_->spend(row_work + 4 * change_work * static_cast<double>(slots.size()));
  const Term is_ours = guard.widen(*diagrams_, other.guard);
  for (const Slot slot : slots) {
    if (machine_->code.storage(slot) == ir::Storage::word) {
      set({slot, diagrams_->select(is_ours, word(slot), other.word(slot))});
    } else if (const auto ours = row(slot), theirs = other.row(slot); ours != theirs) {
      set(slot, rows_->select(is_ours, *ours, *theirs));
    }
  }
}

}  // namespace drillbook::exact
