// All that the code for vector lanes shares with its worker: queues of trials, and dense tables for their draws.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "runtime/ir/ir.h"

namespace drillbook::jit {

/// Words that wait in a queue or index a table are no larger than this. A float holds them exactly, and sums of a few
/// need no check.
inline constexpr ir::Word largest_usual = (1 << 23) - 1;

inline bool is_usual(ir::Word word) { return -largest_usual <= word && word <= largest_usual; }

/// For pools and outcomes, and for all lists unless the program is seen to build a longer one.
inline constexpr std::size_t longest_lane_list = 7;
inline constexpr std::size_t most_list_room = 64;

/// Trials that wait at one place in the program: a column of 32-bit cells for each thing that is known of them.
struct LaneQueue {
  /// Few enough that the queues stay in the nearest cache.
  static constexpr std::size_t most_trials = 512;
  static constexpr std::size_t widest_vector = 32;
  /// With room for a whole vector to be stored at the end.
  static constexpr std::size_t column_size = most_trials + widest_vector;

  /// The first three queues are emptied by the worker, and each of the rest by a stage of compiled code.
  enum Number : std::uint8_t { missed, finished, packed, first_waiting };
  /// `missed` has only the first of these columns, `finished` only the words of the outcome, and `packed`
  /// only those words in one cell.
  enum Column : std::uint8_t { trial, stream_low, stream_high, first_word };

  std::int32_t* cells = nullptr;
  std::uint64_t size = 0;
};

/// The alias tables of one draw, for every set of keys within a box, with each column squeezed into 32 bits.
/// An entry is the top of the threshold, the code for a word below it, and the code for any other word.
struct LaneTable {
  static constexpr unsigned code_bits = 10;
  static constexpr std::uint32_t no_code = (1 << code_bits) - 1;
  static constexpr std::size_t most_keys = 12;
  /// So that a small table can be loaded into registers without reading past its end.
  static constexpr std::size_t least_entries = 128;

  /// A key outside the box counts as `low + extent`, where every entry has `no_code`.
  struct Axis {
    std::int32_t low = 0;
    std::uint32_t extent = 0;
    std::uint32_t stride = 0;
  };

  const std::uint32_t* entries = nullptr;
  const std::int32_t* totals = nullptr;  // By total and then by code, unless a code is the total itself.
  std::uint32_t size = 0;
  std::uint32_t code_count = 0;
  std::uint32_t column_mask = 0;
  std::array<Axis, most_keys> axes{};
};

struct LaneFrame {
  static constexpr std::size_t most_queues = 26;
  static constexpr std::size_t most_inputs = 256;
  static constexpr std::size_t most_draws = 512;
  static constexpr std::size_t few_outcomes = 8;

  std::uint64_t unmixed_stream = 0;                  // Of the trial that is numbered 0 in the queues.
  std::array<std::uint64_t, few_outcomes> counts{};  // Of outcomes that are one small word.
  std::array<LaneQueue, most_queues> queues{};
  std::array<std::int32_t, most_inputs> inputs{};
  std::array<LaneTable, most_draws> tables{};
};

/// The code is a RunTrials in form, but takes a LaneFrame and a stage. A stage has the number of the queue that it
/// reads from `begin` up to `end`, except for this one, which starts the trials with those numbers.
inline constexpr std::size_t opening_stage = 0;

}  // namespace drillbook::jit
