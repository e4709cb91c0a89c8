// Answers `chance` and `mean` for the interpreter, by handing the function in question to the exact solver.
#pragma once

#include <gmpxx.h>

#include <map>
#include <tuple>
#include <variant>
#include <vector>

#include "runtime/exact/solver.h"
#include "runtime/sample/interpreter.h"

namespace drillbook::ask {

/// What runs of one program share: the fractions behind their handles, and the means found so far.
class Expectations {
 public:
  /// The program must outlive this.
  Expectations(const ir::Program& program, const Limits& limits, exact::Options solving)
      : program_(program), limits_(limits), solving_(std::move(solving)) {}

  /// Options for a run that may reach an Expectation.
  sample::RunOptions run_options();
  std::function<mpq_class(ir::Word)> lookup() const;

 private:
  using Inputs = std::tuple<ir::FunctionId, std::vector<sample::Value>, sample::Globals>;

  std::variant<mpq_class, Fault> mean(const Inputs& inputs);

  const ir::Program& program_;
  Limits limits_;
  exact::Options solving_;
  sample::Fractions fractions_;
  std::map<Inputs, mpq_class> known_;
};

}  // namespace drillbook::ask
