// All that compiled code knows of the world outside it: one frame of pointers, the functions named in it, and
// the list of geometry functions.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "runtime/geometry/natives.h"
#include "runtime/sample/code.h"
#include "runtime/sample/list.h"

namespace drillbook::jit {

struct Frame {
  ir::Word* words;              // The machine's, by slot.
  sample::List* lists;          // The machine's, by variable.
  const ir::Word* table_cache;  // See sample::DrawPlan.
  ir::Word* recent_outcomes;    // See RecentOutcomes.
  const ir::Word* resume_path;  // See resuming.h.

  // Where compiled code keeps these two in registers, it brings them up to date around each call of `perform`.
  std::uint64_t stream;
  std::int64_t steps_left;

  std::array<ir::Word, geometry::most_operands> native_operands;

  // These take their operands from `words` and leave their results there. Each gives 0 if the trial cannot go on.
  std::int64_t (*perform)(Frame*, std::int64_t address);  // Has the machine do one op.
  std::int64_t (*restart)(Frame*, std::int64_t unused);   // Empties the globals.
  std::int64_t (*record)(Frame*, std::int64_t line);      // Tallies an outcome that is not among the recent ones.
};

/// Runs the trials from `begin` up to `end`, and gives `end` or else the first trial that faults.
/// If the program searches, it instead finishes the one run that the frame holds, and gives 0 if that faults.
using RunTrials = std::uint64_t (*)(Frame*, std::uint64_t mixed_seed, std::uint64_t begin, std::uint64_t end);

inline constexpr const char* run_trials_name = "run_trials";

/// A direct-mapped cache in front of the tally, for outcomes of a few plain words. A line is a count and an outcome.
struct RecentOutcomes {
  static constexpr unsigned line_bits = 12;
  static constexpr std::size_t most_words = 24;

  static bool suit(const sample::Code& code) {
    const auto& outcome = code.details[sample::finish_address].reads;
    return outcome.size() <= most_words && std::all_of(outcome.begin(), outcome.end(), [&](sample::Slot slot) {
             return code.storage(slot) == ir::Storage::word;
           });
  }

  static std::size_t line_size(const sample::Code& code) {
    return 1 + code.details[sample::finish_address].reads.size();
  }
};

}  // namespace drillbook::jit
