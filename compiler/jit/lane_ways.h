// The ways by which lanes part and meet again within one stage, and the words that they write on each.
#pragma once

#include <deque>
#include <functional>
#include <unordered_map>
#include <utility>

#include "compiler/jit/lane_arithmetic.h"
#include "runtime/sample/code.h"

namespace drillbook::jit {

struct Way {
  Value mask = nullptr;
  Value streams = nullptr;
  Way* from = nullptr;
  Way* also_from = nullptr;
  std::unordered_map<sample::Slot, Lanes> words;
};

/// All the code of a stage is in one line, so words from ways that meet can be blended when they are first read.
/// Dead words thus cost nothing, and never get into a queue.
class Ways {
 public:
  Ways(LaneArithmetic& lanes, std::function<Lanes(sample::Slot)> word_at_start)
      : lanes_(lanes), word_at_start_(std::move(word_at_start)) {}

  void start(Value mask, Value streams) { present = &all_.emplace_back(Way{mask, streams}); }
  /// Gives the way of the lanes for which the condition is zero. The rest go on.
  Way* part_unless(Lanes condition);
  Way* meeting(Way* one, Way* other);

  Lanes& read(Way& way, sample::Slot slot);
  Lanes& read(sample::Slot slot) { return read(*present, slot); }
  void write(sample::Slot slot, Lanes lanes) const { present->words[slot] = lanes; }

  Way* present = nullptr;  // Null where no lane can be.

 private:
  LaneArithmetic& lanes_;
  std::function<Lanes(sample::Slot)> word_at_start_;
  std::deque<Way> all_;
};

}  // namespace drillbook::jit
