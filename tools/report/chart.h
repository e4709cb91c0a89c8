// Charts as SVG, which stand alone as files or go inside a page. All text is escaped here.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace drillbook::report {

/// An exact figure has `low` and `high` equal to its value.
struct Figure {
  double value = 0;
  double low = 0;
  double high = 0;

  /// To the further end of the interval.
  double margin() const;
};

/// Chances run from 0 to 1, and are shown as percentages.
struct Series {
  std::string name;
  bool is_chance = false;
  std::vector<std::optional<Figure>> figures;  // None leaves a gap.
};

struct ChartAxis {
  std::string name;
  std::vector<std::string> labels;
  std::vector<double> places;  // Where each label lies along a line chart. If empty they are evenly spaced.
};

struct Caption {
  std::string title;
  std::string note;  // Goes underneath.
};

/// Such as "41.67%" or "3.5 ±0.02".
std::string figure_text(const Figure& figure, bool is_chance);

/// The figures go row by row.
std::string heat_map_svg(const Caption& caption, const ChartAxis& rows, const ChartAxis& columns, const Series& series);

/// There is at least one series, and either all are chances or none is. Each has a figure for each label.
std::string line_chart_svg(const Caption& caption, const ChartAxis& across, const std::vector<Series>& series);

}  // namespace drillbook::report
