#include "runtime/dice/hands.h"

#include <algorithm>
#include <numeric>

#include "runtime/dice/cost.h"

namespace drillbook::dice {
namespace {

using ir::Word;

constexpr double fall_work = 20;

}  // namespace

double count_hands(Word dice, Word faces) {
  double count = 1;
  for (Word i = 1; i <= std::min(dice, faces - 1) && count < 1e30; ++i) {
    count = count * static_cast<double>(dice + faces - i) / static_cast<double>(i);
  }
  return count;
}

template <class Number>
HandLister<Number>::HandLister(Algebra<Number>& algebra, Sides sides, ir::Die die, const Action* keep)
    : algebra_(algebra),
      sides_(std::move(sides)),
      later_sides_(sides_.counts.size()),
      die_(die),
      keep_(keep),
      memory_(algebra.budget()) {
  if (keep != nullptr && keep->kind == ir::Step::Kind::highest) {
    std::reverse(sides_.faces.begin(), sides_.faces.end());
    std::reverse(sides_.counts.begin(), sides_.counts.end());
  }
  std::exclusive_scan(sides_.counts.rbegin(), sides_.counts.rend(), later_sides_.rbegin(), Word{0});
}

template <class Number>
void HandLister<Number>::list(Word count, const Number& probability, const VisitPool<Number>& visit) {
  const Word wanted = keep_ != nullptr ? std::min(keep_->amount, count) : count;
  algebra_.budget().require_work(fall_work * count_hands(wanted, std::ssize(sides_.faces)));
  place(0, count, wanted, probability, visit);
}

/// Shares out the `left` dice that show this side or a later one, of which `wanted` are still to be kept.
template <class Number>
void HandLister<Number>::place(std::size_t side, Word left, Word wanted, Number probability,
                               const VisitPool<Number>& visit) {
  if (wanted == 0) {
    algebra_.budget().spend(fall_work + 2 * static_cast<double>(placed_.size()));
    pool_.reset(die_);
    for (const Pool::Group& group : placed_) {
      pool_.add(group.face, group.count);
    }
    visit(pool_, probability);
    return;
  }
  const auto show = [&](Word count, Number share) {
    algebra_.budget().spend(work_of(share));
    placed_.push_back({sides_.faces[side], std::min(count, wanted)});
    place(side + 1, left - count, wanted - placed_.back().count, std::move(share), visit);
    placed_.pop_back();
  };
  for (; later_sides_[side] > 0; ++side) {
    const std::vector<Number>& row = chances(side, left);
    for (Word count = 1; count <= left; ++count) {
      show(count, probability * row[count]);
    }
    probability *= row[0];
  }
  show(left, std::move(probability));
}

/// Of each number of the `left` dice showing this side.
template <class Number>
const std::vector<Number>& HandLister<Number>::chances(std::size_t side, Word left) {
  std::vector<Number>& row = chances_[{side, left}];
  if (row.empty()) {
    const auto one_die = algebra_.proportional({0, 1}, {later_sides_[side], sides_.counts[side]});
    row = algebra_.probabilities(algebra_.power(one_die, left));
    memory_.add(tree_node_bytes + static_cast<double>(row.size()) * bytes_of(row.back()));
  }
  return row;
}

template class HandLister<double>;
template class HandLister<mpq_class>;

}  // namespace drillbook::dice
