// Runs a program for all hands at once, from a roll until little more of it is wanted than a few words.
#pragma once

#include <map>
#include <vector>

#include "runtime/exact/unseen_draws.h"
#include "runtime/exact/walker.h"

namespace drillbook::exact {

/// A roll with fewer ways to fall is quicker to go through a hand at a time.
inline constexpr double many_hands = 100;

/// The ops at which strands may meet, and what is live at those and after calls.
struct Meetings {
  Meetings(const sample::Code& code, dice::Holding& memory);

  std::vector<bool> is_at;
  std::vector<std::vector<sample::Slot>> live;
};

class Stretch {
 public:
  /// Hands that have come to a place, with only what is live there.
  struct Arrival {
    const Place* place;
    Strand strand;
  };

  /// The walker's machine holds a state at a draw, and keeps all of it but its addresses.
  Stretch(Walker& walker, const Meetings& meetings, Rolls& rolls, dice::Budget& budget, double most_work);

  /// Abandons as soon as it has cost more than going through the hands would.
  std::vector<Arrival> run(const Place& start);

  Diagrams diagrams;
  Rows rows;

 private:
  /// The calls that lead to an op, and then the op. Strands move in this order, so that they meet.
  using Position = std::vector<sample::Address>;

  void follow(Position position, Strand strand);
  bool pause(const Position& position, Strand& strand);
  bool draw(sample::Address address, Strand& strand);
  sample::Address branch(Position position, Strand& strand);
  void wait(Position position, Strand strand);
  bool is_worth_going_on(const Place& place, const Strand& strand);
  void charge(ir::Word steps);

  Walker& walker_;
  const sample::Code& code_;
  const Meetings& meetings_;
  UnseenDraws draws_;
  double most_work_;
  double hands_ = 1;
  double ops_ = 0;
  ir::Word steps_ = 0;
  Position start_;
  std::map<Position, Strand> waiting_;
  std::vector<Arrival> arrivals_;
};

}  // namespace drillbook::exact
