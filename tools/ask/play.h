// Single runs of an unoptimised program, in which every die is really rolled.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>

#include "tools/ask/answer.h"
#include "tools/ask/narrator.h"

namespace drillbook::ask {

inline constexpr std::size_t usual_story_lines = 1000;

struct Dice {
  std::uint64_t seed = 1;
  std::optional<Words> script;  // Takes the place of the seed.
};

struct Played {
  Story story;
  std::variant<Datum, Failure> result;
};

struct Telling {
  std::size_t most_lines = usual_story_lines;
  Watcher watcher;
};

Played play(const Lowered& lowered, const Sources& sources, const Limits& limits, const Dice& dice,
            const Telling& telling = {});

/// An example may roll only the dice that it scripts.
Played play_example(const Lowered& lowered, const Sources& sources, const Limits& limits, const Telling& telling = {});

/// A seed with which `play` meets the same failure, if a short search finds one.
std::optional<std::uint64_t> find_seed(const Lowered& lowered, const Sources& sources, const Limits& limits,
                                       const Failure& failure);

}  // namespace drillbook::ask
