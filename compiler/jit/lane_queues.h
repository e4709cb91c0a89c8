// The code by which a stage takes trials from a queue, puts them in others, and hands in their outcomes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/jit/lane_arithmetic.h"
#include "compiler/jit/lane_packing.h"
#include "runtime/sample/code.h"

namespace drillbook::jit {

/// What the stages have so far found out about one queue.
struct QueueShape {
  struct Column {
    sample::Slot slot = 0;
    Range range = optimiser::no_word;  // Of all that is put in.
    int times_grown = 0;

    bool operator==(const Column&) const = default;
  };

  std::vector<Column> columns;  // The words that are read before they are written, from this stop on.
  std::int64_t most_steps = 0;  // That a trial spends in the stage of this number.

  bool operator==(const QueueShape&) const = default;
};

/// For the queue of outcomes, which has a column for each of their words.
std::vector<PackedField> fields_of(const QueueShape& finished);

class LaneQueues {
 public:
  LaneQueues(LaneBuilder& builder, Value frame, QueueShape& finished)
      : b_(builder), frame_(frame), finished_(finished) {}

  Value load_column(std::size_t queue, Value first, std::size_t column);
  void push(std::size_t queue, Value mask, const std::vector<Value>& row);
  /// For a mask that seldom holds.
  void push_if_any(std::size_t queue, Value mask, const std::vector<Value>& row);
  /// An outcome that is one small word is counted on the spot. Any other is queued, in one cell if it fits.
  void finish(Value mask, const std::vector<Lanes>& outcome);

 private:
  void pack(Value mask, const std::vector<Lanes>& outcome);
  Value cells_of(std::size_t queue, Value position);
  Value queue_field(std::size_t queue, std::size_t field);

  LaneBuilder& b_;
  Value frame_;
  QueueShape& finished_;
};

}  // namespace drillbook::jit
