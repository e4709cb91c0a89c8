#include "tools/ask/expectations.h"

#include "tools/ask/excerpt.h"
#include "tools/ask/prepare.h"

namespace drillbook::ask {
namespace {

/// Keeps memory flat when every trial asks about a new state.
constexpr std::size_t most_known = 10'000;

}  // namespace

sample::RunOptions Expectations::run_options() {
  sample::RunOptions options;
  options.fractions = &fractions_;
  options.oracle = [this](ir::FunctionId function, const std::vector<sample::Value>& arguments,
                          const sample::Globals& globals) { return mean({function, arguments, globals}); };
  return options;
}

std::function<mpq_class(ir::Word)> Expectations::lookup() const {
  return [this](ir::Word handle) { return fractions_[handle]; };
}

std::variant<mpq_class, Fault> Expectations::mean(const Inputs& inputs) {
  if (const auto found = known_.find(inputs); found != known_.end()) {
    return found->second;
  }
  const auto& [function, arguments, globals] = inputs;
  const ir::Program program = optimised(excerpt(program_, function, arguments, globals), limits_);
  const auto solution = exact::solve<mpq_class>(program, limits_, solving_);
  if (const auto* fault = std::get_if<Fault>(&solution)) {
    return *fault;
  }
  mpq_class sum;
  for (const auto& [ratio, probability] : std::get<exact::Outcomes<mpq_class>>(solution)) {
    sum += probability * ratio[0] / ratio[1];
  }
  if (known_.size() == most_known) {
    known_.clear();
  }
  known_.emplace(inputs, sum);
  return sum;
}

}  // namespace drillbook::ask
