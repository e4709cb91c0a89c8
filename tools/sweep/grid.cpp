#include "tools/sweep/grid.h"

#include "tools/sweep/plan.h"

namespace drillbook::sweep {

std::optional<std::vector<Cell>> answer_grid(Compilation& compilation, const std::vector<Axis>& axes,
                                             const std::string& query, const ask::Method& method) {
  const auto plan = plan_grid(compilation, axes, query);
  return plan ? std::optional(answer_plan(*plan, method)) : std::nullopt;
}

std::size_t cell_count(const std::vector<Axis>& axes) {
  std::size_t count = 1;
  for (const Axis& axis : axes) {
    count *= axis.values.size();
  }
  return count;
}

std::vector<std::size_t> positions_of(const std::vector<Axis>& axes, std::size_t cell) {
  std::vector<std::size_t> positions(axes.size());
  for (std::size_t axis = axes.size(); axis-- > 0; cell /= axes[axis].values.size()) {
    positions[axis] = cell % axes[axis].values.size();
  }
  return positions;
}

}  // namespace drillbook::sweep
