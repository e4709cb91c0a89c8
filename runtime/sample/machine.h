// Runs the ops that involve no chance. The interpreter, compiled code and the exact solver each add their own draws.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "runtime/dice/pool.h"
#include "runtime/sample/code.h"
#include "runtime/sample/list.h"

namespace drillbook::sample {

using dice::Pool;
using dice::Score;

/// What a variable holds, apart from any machine.
using Value = std::variant<ir::Word, Words, Pool>;

/// The state of one run is public, so that an owner can save it, change it and put it back.
class Machine {
 public:
  /// Ready to run. The code must outlive the machine.
  Machine(const Code& code, const Limits& limits);

  /// Goes back to the start, with empty globals and all its steps. Lists and pools keep their storage.
  void restart();

  /// Takes on the state of another machine that runs the same program.
  void become(const Machine& other);

  /// Runs until an op that it leaves to its owner, who does that op's work and adds one to `address`.
  std::optional<Fault> run();
  /// Runs one op, unless it is one to pause at.
  std::optional<Fault> step();

  const Op& op() const { return code.ops[address]; }
  const Detail& detail() const { return code.details[address]; }
  Fault fault(Fault::Kind kind, Words details = {}) const { return {kind, detail().site(), std::move(details)}; }

  /// Replaces `out` with all that the present op reads: a note's words, or at `finish` the outcome.
  void read_operands(Words& out) const;

  Value value(Slot slot) const;

  /// Copies a pool into a variable, within the limits.
  std::optional<Fault::Kind> store(Slot slot, const Pool& pool);

  /// False once the run has used up its steps.
  bool spend(std::int64_t steps) { return (steps_left -= steps) >= 0; }

  const Code& code;
  const Limits limits;
  Address address = 0;
  std::int64_t steps_left = 0;
  Words words;              // By slot.
  std::vector<List> lists;  // By variable.
  std::vector<Pool> pools;  // By variable.

 private:
  template <bool once>
  std::optional<Fault> execute();
  Fault explain() const;
  std::optional<Fault::Kind> execute_bulk(const Op& op);
  std::optional<Fault::Kind> prepare_list(Slot slot, std::size_t size, std::size_t copied);
  bool reserve(Slot slot, std::size_t word_count);

  Pool joined_;
  std::vector<std::size_t> reserved_;  // By variable: the most words of storage that it has needed.
  std::size_t reserved_in_all_ = 0;
};

}  // namespace drillbook::sample
