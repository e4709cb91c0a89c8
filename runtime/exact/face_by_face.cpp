#include "runtime/exact/face_by_face.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime/exact/unseen_draws.h"
#include "runtime/exact/weighing.h"

namespace drillbook::exact {
namespace {

using ir::Word;

/// Attempts that come to nothing may take this part of the work.
constexpr double wasted_share = 1.0 / 3;
constexpr double attempt_work = 2000;
/// Pairs of small hands cost the solver less each than the hands of one roll do.
constexpr double many_pairs = 4 * many_hands;
constexpr sample::Address most_ops_between_hands = 8;

/// The ways for another hand to fall, if one of a size that is known now is rolled straight after the draw at `first`
/// while that draw's pool is still held. Otherwise 1.
double opposing_hands(sample::Address first, sample::Slot pool, Walker& walker) {
  const sample::Code& code = walker.machine.code;
  sample::Address second = first + 1;
  while (second < first + most_ops_between_hands && code.ops[second].code < sample::Opcode::jump) {
    ++second;
  }
  const sample::Op& op = code.ops[second];
  if (op.code != sample::Opcode::draw || !walker.places.stops_at(second) ||
      !keeps_hand(code.source<ir::Draw>(second)) ||
      !std::ranges::binary_search(walker.places.live_in_function(second), pool)) {
    return 1;
  }
  for (sample::Address address = first; address < second; ++address) {
    if (std::ranges::any_of(code.details[address].writes,
                            [&](sample::Slot slot) { return slot == op.a || slot == op.b; })) {
      return 1;
    }
  }
  const Words& words = walker.machine.words;
  return count_hands(code.source<ir::Draw>(second), words[op.a], words[op.b], walker.machine, walker.views);
}

/// A word is itself, and a row its die, its size and its items, with zeros for those past the size.
std::vector<Term> terms_of(const Strand& strand, Stretch& stretch) {
  Diagrams& diagrams = stretch.diagrams;
  std::vector<Term> terms;
  for (const auto& [slot, word, row] : strand.changes()) {
    if (!row) {
      terms.push_back(word);
      continue;
    }
    terms.insert(terms.end(), {row->die, row->size});
    for (Word i = 0; i < diagrams.high(row->size); ++i) {
      const Term is_there = diagrams.combine(ir::Operator::less, {i}, row->size);
      terms.push_back(diagrams.select(is_there, stretch.rows.at(*row, {i}), {0}));
    }
  }
  return terms;
}

/// Gives the machine one outcome of `terms_of`.
void take_changes(const Strand& strand, const Diagrams& diagrams, WordSpan outcome, sample::Machine& machine) {
  for (const auto& [slot, word, row] : strand.changes()) {
    if (!row) {
      machine.words[slot] = outcome.front();
      outcome = outcome.subspan(1);
      continue;
    }
    const WordSpan items = outcome.subspan(2, outcome[1]);
    if (machine.code.storage(slot) == ir::Storage::list) {
      machine.lists[slot].assign(items);
    } else {
      machine.pools[slot].reset(outcome[0]);
      for (auto face = items.rbegin(); face != items.rend(); ++face) {
        machine.pools[slot].add(*face, 1);
      }
    }
    outcome = outcome.subspan(2 + diagrams.high(row->size));
  }
}

}  // namespace

template <class Number>
bool FaceByFace<Number>::suits(const Place& place) {
  const sample::Machine& machine = walker_.machine;
  const auto& draw = machine.code.source<ir::Draw>(place.pause);
  if (!keeps_hand(draw)) {
    return false;
  }
  hands_ = count_hands(draw, machine.words[machine.op().a], machine.words[machine.op().b], machine, walker_.views);
  if (hands_ < many_hands && draw.output) {
    const double pairs = hands_ * opposing_hands(place.pause, sample::slot_of(*draw.output), walker_);
    hands_ = pairs >= many_pairs ? pairs : hands_;
  }
  const auto failure = failed_.find(place.pause);
  return hands_ >= many_hands && (failure == failed_.end() || hands_ > failure->second);
}

template <class Number>
bool FaceByFace<Number>::expand(const Place& place, WordSpan state, const Visit& visit) {
  Budget& budget = memory_.budget();
  if (!meetings_) {
    meetings_.emplace(walker_.machine.code, memory_);
  }
  const std::int64_t spent_before = budget.spent();
  const auto give_up = [&] {
    failed_[place.pause] = hands_;
    wasted_ += static_cast<double>(budget.spent() - spent_before);
    walker_.load(place, state);
    return false;
  };
  budget.spend(attempt_work);
  Stretch stretch(walker_, *meetings_, rolls_, budget, (budget.work_left() + wasted_) * wasted_share - wasted_);
  std::vector<std::pair<Stretch::Arrival, Crowd<Number>>> weighed;
  try {
    for (Stretch::Arrival& arrival : stretch.run(place)) {
      const Term guard = arrival.strand.guard.whole(stretch.diagrams);
      Crowd<Number> outcomes = weigh<Number>(stretch.diagrams, guard, terms_of(arrival.strand, stretch));
      weighed.emplace_back(std::move(arrival), std::move(outcomes));
    }
  } catch (const Abandoned&) {
    return give_up();
  } catch (const Stopped& stopped) {
    if (stopped.kind == Fault::Kind::interrupted) {
      throw;
    }
    return give_up();
  }
  for (const auto& [arrival, outcomes] : weighed) {
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      walker_.load(place, state);
      take_changes(arrival.strand, stretch.diagrams, outcomes.members()[i], walker_.machine);
      visit(*arrival.place, walker_.save(*arrival.place), outcomes.mass(i));
    }
  }
  return true;
}

template class FaceByFace<double>;
template class FaceByFace<mpq_class>;

}  // namespace drillbook::exact
