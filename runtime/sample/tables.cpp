#include "runtime/sample/tables.h"

#include <algorithm>
#include <bit>

namespace drillbook::sample {
namespace {

using ir::Word;

/// Past this, every table is forgotten, and built again if it is still wanted.
constexpr std::size_t most_words_held = std::size_t{8} << 20;
constexpr std::size_t words_per_entry = 16;
/// So that the budget bounds the size of the tables too.
constexpr std::size_t budget_per_total = 16;

std::size_t line_of(const DrawPlan& plan, const Words& words) {
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < plan.keys.size(); ++i) {
    hash += static_cast<std::uint64_t>(words[plan.keys[i]]) * plan.stride(i);
  }
  return hash & plan.line_mask();
}

AliasTable build(const DrawPlan& plan, const Machine& machine, std::int64_t budget) {
  Words operands;
  machine.read_operands(operands);
  const auto distribution = dice::distribution_of<double>(
      *machine.code.program, machine.code.source<ir::Draw>(machine.address), operands, machine.limits, budget);
  if (!distribution || distribution->totals.size() * budget_per_total > static_cast<std::size_t>(budget)) {
    return {};
  }
  return build_alias_table(*distribution, plan.totals);
}

}  // namespace

bool Tables::draw(const DrawPlan& plan, Machine& machine, Stream& stream) {
  Word* line = &cache_[plan.first_word + line_of(plan, machine.words) * plan.line_size()];
  const bool hit =
      line[DrawPlan::columns] != 0 && std::equal(plan.keys.begin(), plan.keys.end(), line + DrawPlan::first_key,
                                                 [&](Slot slot, Word key) { return machine.words[slot] == key; });
  if (!hit && !fill_line(plan, machine, line)) {
    return false;
  }
  const Word* totals = pick_totals(std::bit_cast<const Word*>(line[DrawPlan::columns]),
                                   static_cast<std::uint64_t>(line[DrawPlan::mask]), plan.totals, stream.next());
  for (const Slot slot : machine.detail().writes) {
    machine.words[slot] = *totals++;
  }
  return true;
}

void Tables::forget_all() {
  tables_.clear();
  words_held_ = 0;
  std::fill(cache_.begin(), cache_.end(), 0);
  // Keys of all zeros belong in the first line, so that one needs others.
  for (const DrawPlan& plan : plans_.plans) {
    if (!plan.keys.empty()) {
      cache_[plan.first_word + DrawPlan::first_key] = 1;
    }
  }
}

bool Tables::fill_line(const DrawPlan& plan, const Machine& machine, Word* line) {
  key_.clear();
  for (const Slot slot : plan.keys) {
    key_.push_back(machine.words[slot]);
  }
  const std::int64_t budget = table_budget(key_);
  if (budget == 0) {
    return false;
  }
  key_.push_back(machine.address);
  const AliasTable& table = find_or_build(plan, machine, budget);
  if (table.columns.empty()) {
    return false;
  }
  line[DrawPlan::columns] = std::bit_cast<Word>(table.columns.data());
  line[DrawPlan::mask] = static_cast<Word>(table.mask);
  std::copy_n(key_.begin(), plan.keys.size(), line + DrawPlan::first_key);
  return true;
}

const AliasTable& Tables::find_or_build(const DrawPlan& plan, const Machine& machine, std::int64_t budget) {
  if (const auto found = tables_.find(key_); found != tables_.end()) {
    return found->second;
  }
  if (words_held_ > most_words_held) {
    forget_all();
  }
  const AliasTable& table = tables_.emplace(key_, build(plan, machine, budget)).first->second;
  words_held_ += words_per_entry + key_.size() + table.columns.size();
  return table;
}

}  // namespace drillbook::sample
