// Compiles a program to machine code for this CPU, through LLVM's ORC JIT.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "runtime/sample/rollouts.h"
#include "runtime/sample/sampler.h"

namespace drillbook::jit {

/// None of these changes any count.
struct Options {
  std::uint64_t expected_trials = 0;  // In all of the engine's jobs, if that is known.
  unsigned most_lanes = 16;           // 16 allows AVX-512, 8 only AVX2, and 0 only scalar code.
  bool lanes_at_once = false;         // Rather than when the trials have shown that they will repay LLVM's time.
};

/// 16, 8, or 0 if this CPU has no vectors that are of use.
unsigned widest_lanes();

class Engine : public sample::Engine {
 public:
  using sample::Engine::Engine;

  /// For a program that searches: plays the imagined games of a run that is itself interpreted.
  virtual std::unique_ptr<sample::Rollouts> make_rollouts() const = 0;

  /// How many trials have so far gone from start to finish in vector lanes.
  virtual std::uint64_t trials_in_lanes() const = 0;
};

struct Compiled {
  std::unique_ptr<Engine> engine;
  std::string refusal;  // Why there is no engine, in plain words. The interpreter can still run the program.
  std::string why_no_lanes;
};

/// The program must be verified, and must outlive the engine. The engine's counts and faults are the interpreter's.
/// Refuses a program that has ScriptDice, Expectation or ComputeFraction, and one too large to compile in seconds.
Compiled compile(const ir::Program& program, const Limits& limits, const Options& options = {});

/// What `compile` would give as `why_no_lanes`, without compiling.
std::string why_no_lanes(const ir::Program& program, const Limits& limits);

}  // namespace drillbook::jit
