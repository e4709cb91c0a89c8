// The engine that needs no compiling: for one run with hooks, or for sampling.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "runtime/sample/fractions.h"
#include "runtime/sample/hooks.h"
#include "runtime/sample/machine.h"
#include "runtime/sample/rollouts.h"
#include "runtime/sample/sampler.h"

namespace drillbook::sample {

/// Every global variable, with what it holds.
using Globals = std::vector<std::pair<ir::VariableId, Value>>;

/// Answers an Expectation.
using Oracle = std::function<std::variant<mpq_class, Fault>(
    ir::FunctionId function, const std::vector<Value>& arguments, const Globals& globals)>;

struct RunOptions {
  /// With neither script nor source, the run is this trial of a job with this seed.
  std::uint64_t seed = 1;
  std::uint64_t trial = 0;
  /// The faces to roll, in order. Once there is a script, from here or from ScriptDice, a die beyond it is a fault.
  /// So an empty script, as for an example, makes every die missing that the program does not script itself.
  std::optional<Words> script;
  DiceSource* source = nullptr;
  Listener* listener = nullptr;
  Fractions* fractions = nullptr;  // Needed only to look up handles afterwards, or to share them with the oracle.
  Rollouts* rollouts = nullptr;    // For searched decisions. With none, imagined games are interpreted too.
  Oracle oracle;                   // Needed if the run reaches an Expectation.
};

struct RunResult {
  Words outcome;  // Empty after a fault.
  std::optional<Fault> fault;
};

/// Runs one program as often as wanted. The program must be verified, and must outlive the interpreter.
class Interpreter {
 public:
  Interpreter(const ir::Program& program, const Limits& limits);
  ~Interpreter();

  RunResult run(const RunOptions& options = {});

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// The program must be verified, and must outlive the engine.
std::unique_ptr<Engine> interpreting_engine(const ir::Program& program, const Limits& limits);

struct Prepared;

/// For another engine to fall back on, or to play the real games of a search while it plays the imagined ones.
std::unique_ptr<Worker> interpreting_worker(const Prepared& prepared, const Limits& limits,
                                            std::unique_ptr<Rollouts> rollouts = nullptr);
std::unique_ptr<Rollouts> interpreted_rollouts(const Prepared& prepared, const Limits& limits);

}  // namespace drillbook::sample
