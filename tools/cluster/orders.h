// What rank 0 and the others say to each other.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "runtime/ir/serialise.h"
#include "tools/ask/dispatcher.h"

template <>
struct drillbook::ir::Codec<mpq_class> {
  static constexpr int base = 32;

  static void put(std::string& bytes, const mpq_class& fraction) { ir::put(bytes, fraction.get_str(base)); }
  static mpq_class take(std::string_view& bytes) { return mpq_class(ir::take<std::string>(bytes), base); }
};

namespace drillbook::cluster {

/// A program to be sampled.
struct Sampled {
  ir::Program program;
  Limits limits;
  ask::Engine engine = ask::Engine::jit;
  ask::Keep keep = ask::Keep::whole;
  std::uint64_t expected_trials = 0;  // Of each rank, by which its JIT judges whether vector lanes will pay.
};

/// What one rank does at a time, with the last program that it was sent.
struct Lot {
  std::uint64_t seed = 0;
  unsigned threads = 0;  // 0 is the rank's share of its machine.
  std::vector<ask::Part> pieces;
};

struct Dismissal {
  bool is_final = true;  // A struct with no fields could not be sent.
};

/// Only a Lot is answered.
using Order = std::variant<Dismissal, Sampled, ask::Puzzle, Lot>;

struct Reply {
  std::vector<std::string> findings;  // By piece: Samples or Solved, serialised.
  double seconds = 0;
  bool is_out_of_memory = false;
  std::optional<std::string> defect;  // What else was thrown.
};

}  // namespace drillbook::cluster
