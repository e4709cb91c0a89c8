// How the dice of a draw fall, told face by face.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "runtime/dice/budget.h"

namespace drillbook::exact {

struct Roll {
  /// That so many dice show a face.
  struct Move {
    std::uint32_t count;
    std::uint32_t next;  // A fork of the next face.
    mpz_class ways;      // To be multiplied by those of that fork.
  };

  /// All that the higher faces have told about the rest of a hand. Fork 0 has no dice left.
  struct Fork {
    std::vector<Move> moves;
    mpz_class ways;
  };

  static constexpr ir::Word most_dice = 200;
  static constexpr ir::Word most_faces = 256;

  ir::Word count = 0;
  ir::Word fewest = 0;  // If fewer than `count`, the last face is not a real one, and makes up the number.
  Words faces;          // Highest first.

  // Dice that fall independently have a chance for each face, and none is zero. Others have forks for each face.
  std::vector<mpq_class> chances;
  std::vector<std::vector<Fork>> forks;
  std::uint32_t first_fork = 0;
};

/// Remembers the roll of each draw.
class Rolls {
 public:
  Rolls(const ir::Program& program, const Limits& limits, dice::Budget& budget)
      : program_(program), limits_(limits), memory_(budget) {}

  enum class Reading : std::uint8_t {
    total,        // The draw's only total, as one die.
    independent,  // Its dice after `steps` steps, if those treat each die alone.
    whole,        // The same after any steps, which takes going through its hands once.
  };

  /// For a draw with no input, and the values of its operands. Null if the roll is too large, or may fault.
  const Roll* find(const ir::Draw& draw, Reading reading, std::size_t steps, const Words& operands);

 private:
  const ir::Program& program_;
  const Limits& limits_;
  dice::Holding memory_;
  std::map<std::tuple<const ir::Draw*, Reading, Words>, std::optional<Roll>> known_;
};

}  // namespace drillbook::exact
