#include "tools/ask/method.h"

#include <algorithm>

#include "runtime/ir/arithmetic.h"

namespace drillbook::ask {

exact::Options solver_options(Method::Kind kind, const Limits& limits, const Watcher& watcher) {
  exact::Options options;
  if (kind == Method::Kind::exact_if_quick) {
    options.work = exact::quick_work;
  }
  const std::int64_t work_per_state = options.work / Limits{}.solver_states;
  const auto raised = ir::apply(ir::Operator::multiply, work_per_state, limits.solver_states);
  // Half the largest word leaves the solver room to count past its budget.
  options.work = std::clamp(raised.value_or(ir::largest_word), options.work, ir::largest_word / 2);
  if (watcher) {
    options.progress = [watcher](const exact::Progress& progress) {
      watcher({Progress::Stage::solving, static_cast<std::uint64_t>(progress.states)});
    };
  }
  return options;
}

}  // namespace drillbook::ask
