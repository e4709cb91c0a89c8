// Counts outcomes in pieces. Hardly two battles end alike, but each unit ends in only a few ways, so the counts of
// any number of games stay small, and merge exactly in any order.
#pragma once

#include <cstdint>
#include <memory>

#include "runtime/sample/sampler.h"

namespace drillbook::ask {

/// An outcome's head is the outcome with its lists emptied. Its lists are the columns of a table, and a row is an
/// outcome whose words are zero and whose lists have that row's item alone.
enum class Keep : std::uint8_t { whole, head, head_and_rows };

/// Unless outcomes are kept whole, each begins with one more word: this for a head, and else the row's position.
inline constexpr ir::Word head_position = -1;

/// The engine must be for this program.
std::unique_ptr<sample::Engine> keeping(Keep keep, const ir::Program& program, std::unique_ptr<sample::Engine> engine);

}  // namespace drillbook::ask
