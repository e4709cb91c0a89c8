#include "tools/sweep/grid.h"

#include "compiler/check/checker.h"
#include "compiler/check/expressions.h"
#include "compiler/syntax/parse.h"

namespace drillbook::sweep {
namespace {

std::optional<Lowered> lower_cell(Compilation& compilation, const std::vector<Axis>& axes, const std::string& query,
                                  std::size_t cell) {
  check::Context& context = compilation.checker().context();
  const auto parsed = [&](const std::string& text) {
    auto expression =
        parse_expression(compilation.sources, compilation.sources.add("query", text), context.diagnostics);
    if (!expression) {
      check::refuse_quietly();
    }
    return expression;
  };
  check::Job job;
  const bool is_sound = context.attempt([&] {
    const ast::Expr asked = parsed(query);
    check::Scope scope(context, context.dependencies.add("", asked->span));
    scope.may_ask_odds = true;
    std::vector<std::pair<int, check::Node>> bound;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      auto value = check_value(scope, parsed(axes[axis].values[positions_of(axes, cell)[axis]].expression));
      const int local = scope.declare({axes[axis].name, value.span}, value.type);
      bound.emplace_back(local, std::move(value));
    }
    job.body = check_value(scope, asked);
    for (auto each = bound.rbegin(); each != bound.rend(); ++each) {
      job.body = with_id(each->first, make_node(check::Does::with, job.body.type, asked->span, each->second, job.body));
    }
  });
  compilation.checker().check_dependencies();
  return is_sound ? compilation.lower(job, Narration::off) : std::nullopt;
}

}  // namespace

std::optional<std::vector<Cell>> answer_grid(Compilation& compilation, const std::vector<Axis>& axes,
                                             const std::string& query, const ask::Method& method) {
  std::vector<Cell> cells;
  for (std::size_t cell = 0; cell < cell_count(axes); ++cell) {
    const auto lowered = lower_cell(compilation, axes, query, cell);
    if (!lowered) {
      return std::nullopt;
    }
    cells.push_back({ask::answer(*lowered, compilation.limits, method)});
    if (const auto* failure = std::get_if<ask::Failure>(&cells.back().answer)) {
      cells.back().is_refused =
          failure->diagnostic.code == "requirement-failed" || failure->diagnostic.code == "rule-not-allowed";
    }
  }
  return cells;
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
