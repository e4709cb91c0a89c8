// Compiles a program to machine code for this CPU, through LLVM's ORC JIT.
#pragma once

#include <memory>
#include <string>

#include "runtime/sample/rollouts.h"
#include "runtime/sample/sampler.h"

namespace drillbook::jit {

class Engine : public sample::Engine {
 public:
  using sample::Engine::Engine;

  /// For a program that searches: plays the imagined games of a run that is itself interpreted.
  virtual std::unique_ptr<sample::Rollouts> make_rollouts() const = 0;
};

struct Compiled {
  std::unique_ptr<Engine> engine;
  std::string refusal;  // Why there is no engine, in plain words. The interpreter can still run the program.
};

/// The program must be verified, and must outlive the engine. The engine's counts and faults are the interpreter's.
/// Refuses a program that has ScriptDice, Expectation or ComputeFraction, and one too large to compile in seconds.
Compiled compile(const ir::Program& program, const Limits& limits);

}  // namespace drillbook::jit
