// A program flattened into one array of ops and jumps, so that running it needs no recursion.
//
// Every operand is a slot. A variable's slot is its own index; after the variables come temporaries and literals.
// Nothing recurses, so no stack is needed: a call copies its arguments to the parameters, leaves its return address
// in a temporary of the function called, and copies the results back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/ir/run.h"

namespace drillbook::sample {

using Slot = std::uint32_t;
using Address = std::uint32_t;

enum class Opcode : std::uint8_t {
  // to = a OP b, in the order of ir::Operator.
  add,
  subtract,
  multiply,
  floor_divide,
  floor_modulo,
  gcd,
  minimum,
  maximum,
  equal,
  not_equal,
  less,
  less_equal,
  both,
  either,

  copy,    // to = a. A Choose that is not searched is a copy of what it prefers.
  select,  // to = a ? b : c
  native,  // to = a geometry function of all that is read
  length,  // to = the size of a
  get,     // to = a[b]
  set,     // a[b] = c
  append,  // Adds the word b to the list a.

  jump,         // Goes to `target`.
  jump_unless,  // Goes to `target` if a is zero.
  count_on,     // If a < b, adds one to a and goes to `target`.
  spend,        // Spends a steps. Begins each turn of a loop, and comes before each call.
  call,         // Sets `to` to the next address and goes to `target`.
  go_back,      // Ends a function: goes to the address in a.

  // Work on whole lists and pools, with operands in the order of ir::for_each_read.
  copy_list,
  copy_pool,
  make_list,
  append_list,
  slice,
  join_pools,
  sort_pool,
  fail,

  // A machine pauses at each of these, and leaves it to its owner.
  draw,
  choose,
  note,
  script_dice,
  expectation,
  compute_fraction,
  finish,  // Reads the outcome.
};

/// `a`, `b` and `c` repeat the first three slots read, and `to` the first written.
struct Op {
  Opcode code;
  Slot to = 0;
  Slot a = 0;
  Slot b = 0;
  Slot c = 0;
  Address target = 0;  // For a draw, its index in Code::draws.
};

/// What is seldom needed about an op.
struct Detail {
  const ir::Instruction* source = nullptr;  // Null for `go_back`, `finish` and the call of the entry function.
  std::vector<Slot> reads;
  std::vector<Slot> writes;

  ir::Site site() const { return source != nullptr ? source->site : ir::Site{}; }
};

/// Where a function's ops lie. The last of them is its only `go_back`.
struct Routine {
  Address begin = 0;
  Address end = 0;
  Slot return_address = 0;
};

struct Code {
  const ir::Program* program = nullptr;
  std::vector<Op> ops;            // A run begins at 0, which calls the entry function; 1 is `finish`.
  std::vector<Detail> details;    // One for each op.
  std::vector<Routine> routines;  // One for each function.
  std::vector<Address> draws;
  std::vector<Slot> globals;
  std::vector<Slot> collections;  // The lists and pools that are not constant.
  Words initial_words;            // One for each slot: a literal's value, and otherwise zero.
  std::vector<bool> is_literal;
  bool searches = false;  // As `ir::searches`: some op is a `choose`.

  ir::Storage storage(Slot slot) const {
    return slot < program->variables.size() ? program->variables[slot].storage : ir::Storage::word;
  }

  /// The instruction that the op came from.
  template <class Kind>
  const Kind& source(Address address) const {
    return std::get<Kind>(details[address].source->op);
  }

  const Routine& entry() const { return routines[ir::index(program->entry)]; }
  /// The number of the function that the call at this address goes to.
  std::size_t callee(Address call) const { return ir::index(source<ir::Call>(call).function); }
  /// All that the draw at this address reads, but for its input.
  std::span<const Slot> draw_operands(Address draw) const {
    return std::span(details[draw].reads).subspan(source<ir::Draw>(draw).input ? 1 : 0);
  }
};

inline constexpr Address finish_address = 1;

inline Slot slot_of(ir::VariableId variable) { return static_cast<Slot>(variable); }

/// The program must be verified, and must outlive the code. Recurses as deep as the program's blocks nest.
Code flatten(const ir::Program& program);

}  // namespace drillbook::sample
