// Distinct runs of words, each with its probability: the states at one place, or the outcomes of one draw.
#pragma once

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
    if (is_new) {
      memory_.push(masses_, {});
    }
    add_product(masses_[number], left, right, limbs_);
    return is_new;
  }

  void tidy_masses() {
    for (Mass<Number>& mass : masses_) {
      tidy(mass, limbs_);
    }
  }

  void share_denominators() { share_denominator(masses_, limbs_); }

  /// Keeps its storage.
  void clear() {
    members_.clear();
    masses_.clear();
    limbs_.release();
  }

  std::size_t size() const { return masses_.size(); }
  const WordsTable& members() const { return members_; }
  const Mass<Number>& mass(std::size_t number) const { return masses_[number]; }
  double bytes() const { return members_.bytes() + memory_.bytes() + limbs_.bytes(); }

 private:
  WordsTable members_;
  std::vector<Mass<Number>> masses_;
  Holding memory_;
  Holding limbs_;
};

}  // namespace drillbook::exact
