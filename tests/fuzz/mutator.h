// Changes text by whole tokens and indented blocks, so that much of what it makes still parses and checks.
#pragma once

#include <cstdint>
#include <random>

#include "tests/fuzz/target.h"

namespace drillbook::fuzz {

class Mutator {
 public:
  explicit Mutator(const Target& target);

  /// The same text and seed give the same result on any machine.
  std::string mutate(std::string text, std::uint64_t seed);

  const Texts seeds;

 private:
  std::size_t below(std::size_t bound) { return random_() % bound; }
  template <class Items>
  const auto& any_of(const Items& items) {
    return items[below(items.size())];
  }

  void change_number(Texts& tokens);
  void change_to_kin(Texts& tokens);
  void borrow_token(Texts& tokens, const Texts& donor);
  void borrow_brackets(Texts& tokens, const Texts& donor);
  void spoil(Texts& tokens);
  void move_block(Texts& lines, const Texts& donor);

  bool keeps_sound_;
  Texts dictionary_;
  std::mt19937_64 random_;
};

}  // namespace drillbook::fuzz
