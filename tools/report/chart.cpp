#include "tools/report/chart.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/report/words.h"

namespace drillbook::report {

double Figure::margin() const { return std::max(value - low, high - value); }

std::string figure_text(const Figure& figure, bool is_chance) {
  const double margin = figure.margin();
  if (!is_chance) {
    return decimal(figure.value) + (margin > 0 ? fmt::format(" ±{:.{}f}", margin, margin < 0.01 ? 4 : 2) : "");
  }
  const std::string chance = figure.value == 0 ? "0%" : figure.value == 1 ? "100%" : percentage(figure.value);
  return chance + (margin > 0 ? fmt::format(" ±{:.2f}", std::max(0.01, 100 * margin)) : "");
}

}  // namespace drillbook::report
