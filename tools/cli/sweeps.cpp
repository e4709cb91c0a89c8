#include "tools/cli/sweeps.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/source/spelling.h"
#include "tools/cli/flags.h"
#include "tools/cli/output_path.h"
#include "tools/cli/session.h"
#include "tools/sweep/axes.h"
#include "tools/sweep/plan.h"
#include "tools/sweep/series.h"

namespace drillbook::cli {
namespace {

/// A larger grid that goes to a file is not printed as well.
constexpr std::size_t most_cells_printed = 400;
constexpr std::size_t most_picks_listed = 20;

std::vector<report::Series> series_wanted(const Arguments& arguments, const std::vector<sweep::Reading>& readings) {
  std::vector<report::Series> wanted;
  std::vector<std::string> names;
  for (const sweep::Reading& reading : readings) {
    names.push_back(reading.picks.front());
    if (!arguments.has(flags::show)) {
      wanted.push_back(reading.series);
    }
  }
  names.resize(std::min(names.size(), most_picks_listed));
  for (const std::string& pick : arguments.values(flags::show)) {
    const std::size_t before = wanted.size();
    for (const sweep::Reading& reading : readings) {
      if (!pick.empty() && std::find(reading.picks.begin(), reading.picks.end(), pick) != reading.picks.end()) {
        wanted.push_back(reading.series);
      }
    }
    if (wanted.size() == before && !readings.empty()) {
      throw UsageError(fmt::format("no cell has `{}` to show", pick),
                       fmt::format("Give `--show` one of {}.", list_in_words(names, "or")));
    }
  }
  return wanted;
}

void write_view(Session& session, const Flag& flag, std::string (*view)(const sweep::Results&),
                const sweep::Results& results, report::Json& json) {
  if (session.arguments.has(flag)) {
    save_output(session, flag, view(results), json);
  }
}

/// A refusal is an error only if it leaves nothing to show.
void report_first_failure(Session& session, const sweep::Results& results) {
  const std::vector<sweep::Cell>& cells = results.cells;
  const auto is_error = [](const sweep::Cell& cell) {
    return std::holds_alternative<ask::Failure>(cell.answer) && !cell.is_refused;
  };
  auto first = std::find_if(cells.begin(), cells.end(), is_error);
  first = first == cells.end() && results.series.empty() ? cells.begin() : first;
  if (first == cells.end()) {
    return;
  }
  Diagnostic diagnostic = std::get<ask::Failure>(first->answer).diagnostic;
  diagnostic.text = fmt::format("with {}, {}", sweep::cell_name(results.axes, first - cells.begin()), diagnostic.text);
  session.report(diagnostic);
}

}  // namespace

void check_sweep_flags(const Arguments& arguments) {
  for (const Flag& flag : {flags::show, flags::csv, flags::svg}) {
    if (arguments.has(flag) && !arguments.has(flags::sweep)) {
      throw UsageError(fmt::format("`{}` is for a sweep", flag.name),
                       "Add what is to vary, such as `--for n in 1..10`.");
    }
  }
  output_path(arguments, flags::csv, {".csv"}, "table");
  if (output_path(arguments, flags::svg, {".svg"}, "chart") && arguments.values(flags::sweep).size() > 2) {
    throw UsageError("a chart can show one `--for` or two, but no more", "Use `--csv` for a table of them all.");
  }
}

std::optional<std::vector<sweep::Axis>> axes_in(Session& session, const std::optional<std::string>& query) {
  refuse_to_overwrite_rules(session);
  auto axes = sweep::read_axes(session.compilation, session.arguments.values(flags::sweep), query);
  session.report_compiler();
  return axes;
}

void report_grid(Session& session, sweep::Results results, report::Json& json) {
  const Arguments& arguments = session.arguments;
  const Sources& sources = session.compilation.sources;
  results.series = series_wanted(arguments, sweep::readings_of(results.cells));
  if (session.wants_json()) {
    report::Json grid = sweep::grid_json(results, sources);
    for (const auto& [key, value] : grid.items()) {
      json[key] = std::move(value);
    }
  }
  if (!results.series.empty()) {
    const bool is_filed = arguments.has(flags::csv) || arguments.has(flags::svg);
    if (!session.wants_json() &&
        (!is_filed || results.cells.size() <= most_cells_printed || arguments.has(flags::all))) {
      session.print(sweep::grid_tables(results, session.style()));
    }
    session.print(sweep::grid_notes(results, sources, session.style()));
    write_view(session, flags::csv, sweep::grid_csv, results, json);
    write_view(session, flags::svg, sweep::grid_svg, results, json);
  }
  report_first_failure(session, results);
}

void sweep_query(Session& session, const std::string& query, ask::Method method, report::Json& json) {
  const auto axes = axes_in(session, query);
  const auto plan = axes ? sweep::plan_grid(session.compilation, *axes, query) : std::nullopt;
  session.report_compiler();
  if (!plan) {
    return;
  }
  session.show(plan->lowered.program);
  session.show(plan->program);
  method.watcher = session.console.watcher();
  report_grid(session, {query, *axes, sweep::answer_plan(*plan, method)}, json);
}

}  // namespace drillbook::cli
