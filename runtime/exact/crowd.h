// Distinct runs of words, each with its probability: the states at one place, or the outcomes of one draw.
#pragma once

#include <span>
#include <vector>

#include "runtime/exact/mass.h"
#include "runtime/exact/words_table.h"

namespace drillbook::exact {

template <class Number>
class Crowd {
 public:
  explicit Crowd(Budget& budget) : members_(budget), memory_(budget), limbs_(budget) {}

  /// Adds the product of two masses, and says whether the words are new.
  bool add(WordSpan words, const Mass<Number>& left, const Mass<Number>& right) {
    const auto [number, is_new] = members_.insert(words);
    if (number == masses_.size()) {
      memory_.push(masses_, {});
    } else if (is_new) {
      set_to_zero(masses_[number]);
    }
    add_product(masses_[number], left, right, limbs_);
    return is_new;
  }

  void tidy_masses() {
    for (Mass<Number>& mass : std::span(masses_).first(size())) {
      tidy(mass, limbs_);
    }
  }

  void share_denominators() { share_denominator(std::span(masses_).first(size()), limbs_); }

  /// Keeps its storage.
  void clear() { members_.clear(); }

  std::size_t size() const { return members_.size(); }
  const WordsTable& members() const { return members_; }
  const Mass<Number>& mass(std::size_t number) const { return masses_[number]; }
  double bytes() const { return members_.bytes() + memory_.bytes() + limbs_.bytes(); }

 private:
  WordsTable members_;
  std::vector<Mass<Number>> masses_;  // Those past the last member are kept for their storage.
  Holding memory_;
  Holding limbs_;
};

}  // namespace drillbook::exact
