// How a question is to be answered.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "runtime/exact/solver.h"
#include "tools/ask/odds.h"

namespace drillbook::ask {

class Dispatcher;

struct Progress {
  enum class Stage : std::uint8_t { solving, sampling };
  Stage stage = Stage::solving;
  std::uint64_t done = 0;   // States or trials, or the cells of a grid.
  std::uint64_t total = 0;  // Not known for states. So a grid is `solving` with a total.
};

/// Called many times a second, on the thread that asked.
using Watcher = std::function<void(const Progress&)>;

struct Method {
  enum class Kind : std::uint8_t { exact_if_quick, exact, fractions, sampled };
  Kind kind = Kind::exact_if_quick;
  std::optional<std::uint64_t> trials;  // If none, a million, or fewer where each is long.
  std::uint64_t seed = 1;
  unsigned threads = 0;          // 0 is every core.
  std::optional<Engine> engine;  // If none, the JIT, unless the job would be over before it was ready.
  Watcher watcher;
  std::optional<double> within;  // A lone question may stop short of `trials` once no margin is wider than this.
  bool heeds_ctrl_c = false;     // Sampling then stops, and gives what it has. See interruption.h.
  std::shared_ptr<Dispatcher> dispatcher;  // If none, this process does it all, and saves nothing.
};

/// The solver's work budget grows with the limit on states, so that one flag raises both.
exact::Options solver_options(Method::Kind kind, const Limits& limits, const Watcher& watcher);

}  // namespace drillbook::ask
