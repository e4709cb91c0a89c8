// How the cost of a grid grows with its cells.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/failures.h"
#include "bench/gauges.h"
#include "bench/part.h"
#include "tools/ask/library.h"
#include "tools/sweep/grid.h"

namespace drillbook::bench {
namespace {

constexpr std::size_t small_side = 10;
constexpr double most_cost_ratio = 150;
constexpr std::uint64_t trials_in_a_cell = 1000;

struct GridCase {
  std::string title;
  ask::Method::Kind kind;
  std::string query;
};

/// Every unit differs, so that the program grows with the axis, but every ten fight alike, so that cells cost the same.
sweep::Axis brigades(const std::string& name, const std::string& army, std::size_t count) {
  sweep::Axis axis{name};
  for (std::size_t number = 0; number < count; ++number) {
    axis.values.push_back(
        {std::to_string(number), fmt::format("{}.infantry_1500(shots: {}, cover: Cover.open + {}, points: {})", army,
                                             1 + number % 5, number % 2, number)});
  }
  return axis;
}

/// From the rules' text to the last answer.
std::vector<sweep::Cell> answer_square(const GridCase& grid, std::size_t side) {
  Compilation compilation;
  const std::vector<sweep::Axis> axes{brigades("a", "union", side), brigades("b", "confederate", side)};
  if (compilation.load(ask::request_for("acwarmaster"))) {
    if (auto cells = sweep::answer_grid(compilation, axes, grid.query, {grid.kind, trials_in_a_cell, 1, 1})) {
      return std::move(*cells);
    }
  }
  throw first_error(compilation);
}

void require_same_corner(const std::vector<sweep::Cell>& small, const std::vector<sweep::Cell>& large,
                         std::size_t large_side) {
  for (std::size_t cell = 0; cell < small.size(); ++cell) {
    const auto one = ask::mean_of(std::get<ask::Odds>(small[cell].answer));
    const auto other =
        ask::mean_of(std::get<ask::Odds>(large[cell / small_side * large_side + cell % small_side].answer));
    // Two programs may draw their dice differently.
    if (!one || !other || std::abs(one->value - other->value) > 2 * (one->margin + other->margin) + 1e-9) {
      throw std::runtime_error(fmt::format("the two grids disagree on cell {}", cell));
    }
  }
}

void race_grids(const Settings& settings) {
  const std::size_t large_side = settings.smoke() ? 2 * small_side : 10 * small_side;
  Figures figures({"Grid of units", "10 x 10 ms", fmt::format("{0} x {0} ms", large_side), "Ratio"});
  double worst = 0;
  for (const GridCase& grid : {GridCase{"a volley, exact", ask::Method::Kind::exact, "shoot(a, b).hits"},
                               GridCase{"a volley, sampled", ask::Method::Kind::sampled, "shoot(a, b).hits"}}) {
    std::vector<sweep::Cell> small;
    std::vector<sweep::Cell> large;
    const auto time_small = [&] { return cpu_seconds_for([&] { small = answer_square(grid, small_side); }); };
    const double small_seconds = median({time_small(), time_small(), time_small()});
    const double large_seconds = cpu_seconds_for([&] { large = answer_square(grid, large_side); });
    require_same_corner(small, large, large_side);
    figures.add({grid.title, milliseconds(small_seconds), milliseconds(large_seconds),
                 fmt::format("{:.0f}x", large_seconds / small_seconds)});
    worst = std::max(worst, large_seconds / small_seconds);
  }
  fmt::print("Grids on one thread, compiling included.\n\n{}\nThe target of at most {}x is {}.\n", figures.text(),
             most_cost_ratio, worst <= most_cost_ratio ? "met" : "missed");
}

const Registration grids_part{{"grids", "A large grid of units, beside a small one", race_grids}};

}  // namespace
}  // namespace drillbook::bench
