// The book-keeping of one program's parts: cuts them into lots, and puts the findings together again.
//
// Findings come back in any order, but are counted only in the order of their trials. So the fault that is told is
// always the first, and what has been counted at any moment is a beginning that can be saved and gone on from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tools/ask/dispatcher.h"
#include "tools/cluster/checkpoint.h"

namespace drillbook::cluster {

class Round {
 public:
  /// The parts take serialised findings: at once, for those on the record. With no record, none are kept.
  Round(ask::Parts<std::string> parts, std::int64_t most_bytes, RoundRecord* record);

  struct Cut {
    std::size_t number = 0;
    std::vector<ask::Part> pieces;
  };

  /// False too while a slow lot holds up more findings than there is room for.
  bool can_cut() const;
  /// The next trials, at most this many.
  Cut cut(std::uint64_t trials);
  void hand_in(std::size_t number, std::vector<std::string> findings);

  double trials_uncut() const { return all_trials_ - trials_before(uncut_); }
  double share_counted() const { return trials_before(uncounted_) / all_trials_; }

  /// Brings the record up to date.
  void note();
  /// Gives a part that is begun its trials so far, as interrupted.
  void break_off();

 private:
  struct Place {
    std::size_t part = 0;
    std::uint64_t trial = 0;  // Counted from the part's first.
  };
  struct Piece {
    std::size_t part = 0;
    std::uint64_t trials = 0;
    std::string finding;
  };
  struct Out {
    std::vector<Piece> pieces;
    bool is_back = false;
  };

  double trials_before(Place place) const;
  void count(Piece piece);
  void finish_part(std::string finding);
  void pass_on(std::string finding);
  void add_to_tally(const sample::Samples& samples);

  ask::Parts<std::string> parts_;
  std::int64_t most_bytes_;
  RoundRecord* record_;
  std::vector<double> trials_before_part_{0};
  double all_trials_ = 0;

  Place uncut_;
  Place uncounted_;
  sample::Tally tally_;  // Of the uncounted part's earlier trials.
  std::size_t cuts_ = 0;
  std::map<std::size_t, Out> out_;
  std::int64_t bytes_held_up_ = 0;
};

}  // namespace drillbook::cluster
