// Counts outcomes in pieces. Hardly two battles end alike, but each unit ends in only so many ways, so the counts of
// any number of games stay small, and merge exactly in any order.
#pragma once

#include <cstdint>
#include <memory>

#include "runtime/sample/sampler.h"

namespace drillbook::ask {

/// An outcome's head is the outcome with its lists emptied. Its lists are the columns of a table, and a row is an
/// outcome whose words are zero and whose lists have that row's item alone.
///
/// The last two columns may each have many values, and far too many pairs. So each row is counted twice: with its last
/// item zero, and with the one before that zero.
enum class Keep : std::uint8_t { whole, head, head_and_rows };

/// Unless outcomes are kept whole, each begins with two more words: a position in the table, and one of these.
enum class Portion : std::uint8_t { head, row_less_last, row_less_next_to_last };

/// The engine must be for this program. To keep rows, its outcomes need two lists or more, all of one length.
std::unique_ptr<sample::Engine> keeping(Keep keep, const ir::Program& program, std::unique_ptr<sample::Engine> engine);

}  // namespace drillbook::ask
