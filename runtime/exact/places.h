// The places at which the solver stops runs and merges them: before each draw that rolls dice, at each turn of a
// loop that holds such a draw, and at the finish. A draw in a function is a different place for each chain of calls.
#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "runtime/dice/budget.h"
#include "runtime/sample/machine.h"

namespace drillbook::exact {

struct Place {
  enum class Kind : std::uint8_t {
    draw,
    counted_turn,
    open_turn,  // Of a Loop, which alone can bring a run back to a state that it has had.
    finish,     // Of the run, or of a passage.
  };

  Kind kind;
  std::size_t number;  // Places are numbered as they are found.
  /// The calls that lead here, then the place's own op: for a turn, the jump back. Places are ordered by this, so a
  /// run only ever moves to a later place, except from a turn to the body of its loop.
  std::vector<sample::Address> path;
  sample::Address pause;  // Where the machine stops.
  ir::Site site;
  double work;  // Of the longest way on to another place.

  // What is live.
  std::vector<sample::Slot> words;
  std::vector<sample::Slot> lists;
  std::vector<sample::Slot> pools;

  bool operator<(const Place& other) const { return path < other.path; }
};

/// Sets a machine's address, and the return addresses of the calls in a path such as a place's.
void move_to(std::span<const sample::Address> path, sample::Address pause, sample::Machine& machine);

class Places {
 public:
  Places(const ir::Program& program, dice::Budget& budget);

  /// The program, changed so that a machine pauses at every turn that is a place.
  const sample::Code& code() const { return code_; }

  /// Where a machine has paused, or null if runs are not merged there.
  const Place* find(const sample::Machine& machine);

  const Place& operator[](std::size_t number) const { return *by_number_[number]; }

  bool stops_at(sample::Address address) const { return stops_[address].has_value(); }
  /// For an address at which it stops.
  const std::vector<sample::Slot>& live_in_function(sample::Address address) const { return live_[address]; }

  /// A place later in the same call as `start`, at which only `slots` are kept. It is found only by way of an Ending.
  const Place& add_end(const Place& start, sample::Address end, const std::vector<sample::Slot>& slots);

  /// While it lives, runs finish at this end. Only one may live at a time.
  class Ending {
   public:
    Ending(Places& places, const Place& end);
    Ending(const Ending&) = delete;
    Ending& operator=(const Ending&) = delete;
    ~Ending();

   private:
    Places& places_;
    sample::Opcode covered_;
  };

 private:
  void measure_ways();
  bool mark_stops(std::uint32_t function, std::vector<std::optional<bool>>& rolls_dice);
  const Place& make(const std::vector<sample::Address>& path, sample::Address pause);
  void furnish(Place& place, const std::vector<sample::Slot>& live);
  std::vector<sample::Slot> live_at(const Place& place) const;

  dice::Holding memory_;
  sample::Code code_;

  // By address.
  std::vector<std::uint32_t> owners_;
  std::vector<std::optional<sample::Address>> stops_;  // For a pause at a place, the end of that place's path.
  std::vector<std::vector<sample::Slot>> live_;
  std::vector<std::uint32_t> ways_;  // The most ops from there to a stop or a return.
  std::vector<const Place*> latest_;

  std::map<std::vector<sample::Address>, Place> by_path_;
  std::list<Place> ends_;
  const Place* end_ = nullptr;
  std::vector<const Place*> by_number_;
  std::vector<sample::Address> path_;
};

}  // namespace drillbook::exact
