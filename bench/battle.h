// A shipped battle, made ready for timing on the JIT and the interpreter.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "runtime/sample/sampler.h"
#include "tools/battle/match.h"

namespace drillbook::bench {

inline constexpr const char* battle_rules = "acwarmaster";
inline constexpr const char* battle_scenario = "meeting_engagement";

/// Doctrine plays both sides. Both throw if they cannot do it.
battle::Match prepare_battle(const std::string& scenario);
std::unique_ptr<sample::Engine> compile_battle(const battle::Match& match);

/// The seconds of each run so far.
struct BattleTimes {
  std::vector<double> interpreter;
  std::vector<double> jit;
};

/// Times one run of each engine, and gives the games. Throws unless they were the same.
sample::Samples play_on_both(const sample::Engine& interpreter, const sample::Engine& jit, std::uint64_t games,
                             BattleTimes& times);

}  // namespace drillbook::bench
