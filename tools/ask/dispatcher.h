// The one seam between a question and the processes that work on it. Nothing but IR, limits and numbers passes it.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <variant>

#include "runtime/exact/solver.h"
#include "runtime/sample/sampler.h"
#include "tools/ask/keeping.h"
#include "tools/ask/method.h"

namespace drillbook::ask {

/// Some trials of a program, with these inputs. A part that is solved exactly counts as one trial.
struct Part {
  Words inputs;
  std::uint64_t first_trial = 0;
  std::uint64_t trials = 1;
};

template <class Finding>
struct Parts {
  std::size_t count = 0;
  std::function<Part(std::size_t)> at;
  /// May be called from several threads at once. After it gives false, later parts may be left out. So may any part
  /// once the job is stopped.
  std::function<bool(std::size_t, Finding)> take;
};

using Solved = std::variant<exact::Outcomes<double>, exact::Outcomes<mpq_class>, Fault>;

/// A program whose entry takes inputs, to be solved exactly for each set of them.
struct Puzzle {
  ir::Program optimised;
  ir::Program as_lowered;
  Limits limits;
  Method::Kind kind = Method::Kind::exact;
};

/// Gets the findings that this process would get alone, with the help of other processes or of a checkpoint.
/// Of a job it reads the seed, threads and `stop`, and tells `progress` the share that is done, in the job's trials.
class Dispatcher {
 public:
  virtual ~Dispatcher() = default;

  /// Names the program that `sample` will run, so that the others can compile it while this process does.
  /// `trials` is how many are expected of all the processes together.
  virtual void announce(const ir::Program& program, const Limits& limits, Engine engine, Keep keep,
                        std::uint64_t trials) = 0;
  virtual void sample(const sample::Engine& own, const sample::Job& job, const Parts<sample::Samples>& parts) = 0;
  virtual void solve(const Puzzle& puzzle, const sample::Job& job, const Parts<Solved>& parts) = 0;
};

}  // namespace drillbook::ask
