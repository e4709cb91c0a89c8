// A generator of text from patterns. In a pattern, `$name` stands for any one pattern of that name.
#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace drillbook::testing {

struct Patterns {
  std::vector<std::string> plain;     // These lead to an end.
  std::vector<std::string> compound;  // These are used only while there is depth to spare.
};

using Grammar = std::map<std::string, Patterns, std::less<>>;

class Phrases {
 public:
  Phrases(Grammar grammar, std::uint64_t seed) : grammar(std::move(grammar)), random_(seed) {}

  std::size_t below(std::size_t bound) { return random_() % bound; }

  /// `@` in a pattern stands for a number that is new at each use of the pattern, for making names.
  std::string expand(std::string_view pattern, int depth);

  Grammar grammar;

 private:
  std::mt19937_64 random_;
  int uses_ = 0;
};

}  // namespace drillbook::testing
