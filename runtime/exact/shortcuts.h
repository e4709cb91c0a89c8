// Remembers what passages do, where that turns out to pay.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/exact/crowd.h"
#include "runtime/exact/passages.h"
#include "runtime/exact/walker.h"

namespace drillbook::exact {

template <class Number>
class Shortcuts {
 public:
  /// What a passage did to one state.
  struct Shortcut {
    const Passage* passage = nullptr;
    std::unique_ptr<Crowd<Number>> ends;  // Null unless it is known, and few enough to be worth taking.
    Words tallies;                        // What the origin of each was.
    bool is_settled = false;
  };

  /// Takes the state in hand to `end`. Gives null if it has not by the time that the budget has spent `deadline`.
  using Follow = std::function<std::unique_ptr<Crowd<Number>>(const Place& end, std::int64_t deadline)>;

  Shortcuts(Walker& walker, Budget& budget) : walker_(walker), budget_(budget) {}

  /// For the state that the walker has loaded at a draw. Null unless others like it are to be expected. A shortcut that
  /// is not settled has yet to be learnt.
  Shortcut* find(const Place& place);

  /// A shortcut with far more ends than the draw has outcomes would cost more than the merging that it skips.
  void learn(Shortcut& shortcut, std::size_t draw_outcomes, const Follow& follow);

  /// Moves the state that the walker has loaded to one of the ends.
  void take(const Shortcut& shortcut, std::size_t end);

 private:
  struct Start {
    Start(Passage passage, Budget& budget) : passage(std::move(passage)), inputs(budget), memory(budget) {}

    Passage passage;
    WordsTable inputs;
    std::deque<Shortcut> shortcuts;  // By input.
    Holding memory;
    std::size_t taken = 0;
    std::size_t refusals = 0;
  };

  Start* start_at(const Place& place);
  bool is_modest(sample::Slot slot) const;

  Walker& walker_;
  Budget& budget_;
  std::optional<Passages> passages_;
  std::vector<std::uint32_t> visits_;           // By place, until it has had enough to be looked into.
  std::vector<std::unique_ptr<Start>> starts_;  // By place. Null if there is no passage, or it has not paid.
  Words shifts_;
  double learnt_bytes_ = 0;
  std::int64_t learning_work_ = 0;
  std::int64_t least_allowance_ = 0;
};

}  // namespace drillbook::exact
