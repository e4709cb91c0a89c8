#include "runtime/exact/shortcuts.h"

#include <algorithm>

#include "runtime/dice/cost.h"
#include "runtime/ir/arithmetic.h"

namespace drillbook::exact {
namespace {

constexpr std::uint32_t visits_before_looking = 2;
constexpr std::size_t trial_inputs = 2000;
constexpr std::size_t trial_refusals = 2;
/// Learning may take this much work, and beyond that no more than all else has. So it can at worst double the time.
constexpr std::int64_t free_learning_work = 200'000;
constexpr double learnt_share = 1.0 / 16;
/// A few words smaller than this can be added up without overflow.
constexpr std::uint64_t modest = std::uint64_t{1} << 60;

}  // namespace

template <class Number>
auto Shortcuts<Number>::start_at(const Place& place) -> Start* {
  if (place.number >= visits_.size()) {
    visits_.resize(2 * place.number + 4);
    starts_.resize(visits_.size());
  }
  std::unique_ptr<Start>& start = starts_[place.number];
  if (visits_[place.number] < visits_before_looking && ++visits_[place.number] == visits_before_looking) {
    if (!passages_) {
      passages_.emplace(walker_.places, budget_);
    }
    if (std::optional<Passage> passage = passages_->from(place)) {
      start = std::make_unique<Start>(std::move(*passage), budget_);
    }
  }
  if (start &&
      (start->inputs.size() > trial_inputs + start->taken || start->refusals >= trial_refusals + start->taken)) {
    start.reset();
  }
  return start.get();
}

template <class Number>
bool Shortcuts<Number>::is_modest(sample::Slot slot) const {
  return ir::magnitude(walker_.machine.words[slot]) < modest;
}

template <class Number>
auto Shortcuts<Number>::find(const Place& place) -> Shortcut* {
  Start* start = start_at(place);
  if (start == nullptr ||
      !std::ranges::all_of(start->passage.origins, [&](sample::Slot slot) { return is_modest(slot); })) {
    return nullptr;
  }
  const auto [number, is_new] = start->inputs.insert(walker_.save(start->passage.inputs));
  if (is_new) {
    start->memory.add(sizeof(Shortcut));
    start->shortcuts.push_back({&start->passage});
    if (start->memory.bytes() + start->inputs.bytes() >
        learnt_share * static_cast<double>(walker_.machine.limits.solver_bytes)) {
      starts_[place.number].reset();
      return nullptr;
    }
    // Waiting for a second sight costs a run, which is wasted where inputs have mostly come again.
    if (start->taken < 2 * std::size_t{number}) {
      return nullptr;
    }
  }
  start->taken += start->shortcuts[number].ends ? 1 : 0;
  return &start->shortcuts[number];
}

template <class Number>
void Shortcuts<Number>::learn(Shortcut& shortcut, std::size_t draw_outcomes, const Follow& follow) {
  const std::int64_t before = budget_.spent();
  const std::int64_t allowance = free_learning_work + before - 2 * learning_work_;
  if (allowance <= least_allowance_ ||
      learnt_bytes_ > learnt_share * static_cast<double>(walker_.machine.limits.solver_bytes)) {
    return;
  }
  const Passage& passage = *shortcut.passage;
  shortcut.tallies.clear();
  for (const Passage::Tally& tally : passage.tallies) {
    shortcut.tallies.push_back(walker_.machine.words[tally.origin]);
  }
  std::unique_ptr<Crowd<Number>> ends = follow(*passage.end, before + allowance);
  learning_work_ += budget_.spent() - before;
  least_allowance_ = ends ? 0 : 2 * allowance;
  if (!ends) {
    return;
  }
  shortcut.is_settled = true;
  bool is_worth_taking = ends->size() <= 2 * draw_outcomes + 8;
  for (std::size_t i = 0; is_worth_taking && i < ends->size(); ++i) {
    walker_.load(*passage.end, ends->members()[i]);
    is_worth_taking = std::ranges::all_of(passage.tallies, [&](Passage::Tally tally) { return is_modest(tally.slot); });
  }
  if (!is_worth_taking) {
    ++starts_[passage.inputs.number]->refusals;
    return;
  }
  ends->share_denominators();
  learnt_bytes_ += dice::tree_node_bytes + ends->bytes();
  shortcut.ends = std::move(ends);
}

template <class Number>
void Shortcuts<Number>::take(const Shortcut& shortcut, std::size_t end) {
  const std::vector<Passage::Tally>& tallies = shortcut.passage->tallies;
  Words& words = walker_.machine.words;
  shifts_.resize(tallies.size());
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    shifts_[i] = words[tallies[i].origin] - shortcut.tallies[i];
  }
  walker_.load(*shortcut.passage->end, shortcut.ends->members()[end]);
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    words[tallies[i].slot] += shifts_[i];
  }
}

template class Shortcuts<double>;
template class Shortcuts<mpq_class>;

}  // namespace drillbook::exact
