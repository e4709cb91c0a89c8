// Runs an unoptimised program, as often as wanted, for whoever listens.
#pragma once

#include <functional>
#include <variant>
#include <vector>

#include "tools/ask/expectations.h"
#include "tools/ask/play.h"

namespace drillbook::ask {

class Runner {
 public:
  /// The program must outlive this.
  Runner(const Lowered& lowered, const Limits& limits, const Watcher& watcher);

  std::variant<Datum, Failure> run(const Dice& dice, sample::Listener* listener);
  FractionLookup lookup() const { return expectations_.lookup(); }

  /// If set, it is told of each `chance` and `mean`.
  std::function<void(ir::FunctionId, const std::vector<sample::Value>&, const sample::Globals&)> before_mean;

 private:
  const Legend& legend_;
  Limits limits_;
  Expectations expectations_;
  sample::Interpreter interpreter_;
};

}  // namespace drillbook::ask
