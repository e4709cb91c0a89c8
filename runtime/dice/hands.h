// Lists the ways in which a handful of like dice can fall, as multisets.
#pragma once

#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "runtime/dice/recipe.h"
#include "runtime/dice/series.h"

namespace drillbook::dice {

/// How many such ways there are. Stops counting once there are far too many.
double count_hands(ir::Word dice, ir::Word faces);

template <class Number>
using VisitPool = std::function<void(const Pool& pool, const Number& probability)>;

template <class Number>
class HandLister {
 public:
  /// `keep` is null, or a highest or lowest that every roll goes through. Then the dice left out are never listed.
  HandLister(Algebra<Number>& algebra, Sides sides, ir::Die die, const Action* keep);

  /// Visits each fall with its share of `probability`. With a `keep`, one pool may be visited several times.
  void list(ir::Word count, const Number& probability, const VisitPool<Number>& visit);

 private:
  void place(std::size_t side, ir::Word left, ir::Word wanted, Number probability, const VisitPool<Number>& visit);
  const std::vector<Number>& chances(std::size_t side, ir::Word left);

  Algebra<Number>& algebra_;
  Sides sides_;        // In the order in which they are placed.
  Words later_sides_;  // How many come after each.
  ir::Die die_;
  const Action* keep_;
  std::vector<Pool::Group> placed_;
  Pool pool_;
  std::map<std::pair<std::size_t, ir::Word>, std::vector<Number>> chances_;
  Holding memory_;
};

}  // namespace drillbook::dice
