// Carries out a draw die by die.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "runtime/sample/hooks.h"
#include "runtime/sample/machine.h"
#include "runtime/sample/stream.h"

namespace drillbook::sample {

/// Faces that are to come up, in order.
struct Script {
  Words faces;
  std::size_t used = 0;
  ir::Site site{};

  std::optional<Fault> check_used_up() const;
};

class Roller {
 public:
  explicit Roller(Machine& machine) : machine_(machine) {}

  /// Does the draw at which the machine has paused.
  std::optional<Fault> draw();

  /// Dice come from the first of these three that is there.
  std::optional<Script> script;
  DiceSource* source = nullptr;
  Stream stream;

  Listener* listener = nullptr;

 private:
  // Each of these gives false once it has set `fault_`.
  bool apply_steps_and_totals(const ir::Draw& draw);
  bool apply_and_tell(ir::Step::Kind kind, ir::Word amount, ir::Die die, const Score& score);
  bool apply(ir::Step::Kind kind, ir::Word amount, ir::Die die, const Score& score);
  bool explode(ir::Word waves, const Score& score);
  bool compound(ir::Word depth, const Score& score);
  bool add_dice(ir::Word count);
  bool roll(ir::Word count);
  bool follow_script(std::span<const ir::Word> custom_faces);
  bool pay_for(const Pool& pool, const Score& score);
  bool refuse(Fault::Kind kind, Words details = {});

  Machine& machine_;
  std::optional<Fault> fault_;
  Pool pool_;
  Words operands_;
  Words faces_;   // The latest handful.
  Words rolled_;  // Every handful of this step, if anyone listens.
  Words compounded_;
};

}  // namespace drillbook::sample
