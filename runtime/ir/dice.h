// What compiler and engines alike ask about the parts of a draw.
#pragma once

#include <cstddef>
#include <span>
#include <utility>

#include "runtime/ir/arithmetic.h"
#include "runtime/ir/ir.h"

namespace drillbook::ir {

/// The word for `Program::custom_dice[number]`.
constexpr Die custom_die(std::size_t number) { return -1 - static_cast<Word>(number); }

/// Empty unless the word is one of the program's custom dice.
inline std::span<const Word> custom_faces(const Program& program, Die die) {
  const auto number = static_cast<std::size_t>(-1 - die);
  return number < program.custom_dice.size() ? program.custom_dice[number] : std::span<const Word>();
}

/// Whether the step gives the pool dice of its own `die`.
constexpr bool starts_pool(Step::Kind kind) { return kind == Step::Kind::roll || kind == Step::Kind::chain; }

constexpr bool only_keeps(Step::Kind kind) { return kind == Step::Kind::highest || kind == Step::Kind::lowest; }

/// Whether it gives each face 0 or 1, by two bounds.
inline bool counts_dice(const Scoring& scoring) {
  return scoring.kind == Scoring::Kind::within || scoring.kind == Scoring::Kind::outside;
}

/// Passes every face, so its total is a pool's size.
inline Scoring every_face() { return {Scoring::Kind::within, {smallest_word, largest_word}}; }

/// For going through a draw's operands, which lie in the order of `for_each_draw_operand`.
template <class Item>
std::span<Item> take_operands(std::span<Item>& unread, std::size_t count) {
  return std::exchange(unread, unread.subspan(count)).first(count);
}

}  // namespace drillbook::ir
