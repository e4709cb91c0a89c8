// A pool of dice, and all that can be done to one without rolling.
#pragma once

#include <compare>
#include <optional>
#include <span>
#include <vector>

#include "runtime/ir/run.h"

namespace drillbook::dice {

/// An ir::Scoring with the present values of its operands.
struct Score {
  const ir::Scoring& scoring;
  std::span<const ir::Word> operands;

  ir::Word operator()(ir::Word face) const;
};

class Pool {
 public:
  /// The dice that show one face.
  struct Group {
    ir::Word face;
    ir::Word count;

    auto operator<=>(const Group&) const = default;
  };

  ir::Die die() const { return die_; }
  ir::Word size() const { return size_; }
  /// Lowest face first, and none is empty.
  const std::vector<Group>& groups() const { return groups_; }

  /// Empties the pool, keeping its storage.
  void reset(ir::Die die);

  /// Quickest when the faces come in ascending order.
  void add(ir::Word face, ir::Word count);
  void join(const Pool& other);
  /// Adds dice in any order. May reorder `faces`.
  void add_faces(std::span<ir::Word> faces);

  /// Takes away at most `amount` dice that pass, lowest first, and says how many went.
  ir::Word remove(const Score& score, ir::Word amount);
  void keep_highest(ir::Word amount);
  void keep_lowest(ir::Word amount);

  ir::Word count_passing(const Score& score) const;
  /// Gives nothing on overflow.
  std::optional<ir::Word> total(const Score& score) const;
  /// Writes `size()` faces, highest first.
  void write_sorted(ir::Word* faces) const;

  auto operator<=>(const Pool&) const = default;

 private:
  ir::Die die_ = 0;
  ir::Word size_ = 0;
  std::vector<Group> groups_;
};

}  // namespace drillbook::dice
