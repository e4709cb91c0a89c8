// A heat map, for a grid of two axes.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "tools/report/chart_canvas.h"
#include "tools/report/markup.h"

namespace drillbook::report {
namespace {

using namespace chart;

constexpr double largest_side = 800;
constexpr double roomy_cell_width = 58;
constexpr double roomy_cell_height = 34;
constexpr double least_written_width = 38;
constexpr double key_height = 160;
constexpr std::string_view gap_shade = "#d9d9d9";

/// From pale to dark, so that it reads the same in grey and to the colour-blind.
std::string shade(double share) {
  constexpr std::array<std::array<double, 3>, 4> stops{
      {{255, 250, 215}, {140, 208, 180}, {40, 140, 190}, {14, 36, 98}}};
  const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  std::string colour = "#";
  for (std::size_t part = 0; part < 3; ++part) {
    const double level = std::lerp(stops[below][part], stops[below + 1][part], place - static_cast<double>(below));
    colour += fmt::format("{:02x}", std::lround(level));
  }
  return colour;
}

std::string brief_figure(double value, bool is_chance) {
  if (is_chance) {
    return fmt::format("{:.1f}", 100 * value);
  }
  return std::abs(value) >= 100 && std::abs(value) < 1e5 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

std::string patch(const Box& box, std::string_view fill, std::string_view tip = {}) {
  return fmt::format(
      "<rect x='{:.2f}' y='{:.2f}' width='{:.2f}' height='{:.2f}' fill='{}' shape-rendering='crispEdges'>{}</rect>\n",
      box.x, box.y, box.width, box.height, fill, tip.empty() ? "" : "<title>" + escape_markup(tip) + "</title>");
}

std::string heat_cell(const Box& box, const std::optional<Figure>& figure, const Scale& scale,
                      const std::string& name) {
  if (!figure) {
    return patch(box, gap_shade, name + ": no answer");
  }
  const double share = scale.share(figure->value);
  std::string svg = patch(box, shade(share), name + ": " + figure_text(*figure, scale.is_chance));
  if (box.width < least_written_width || box.height < roomy_cell_height) {
    return svg;
  }
  const std::string ink = fmt::format("pointer-events='none' fill='{}'", share > 0.6 ? "#fff" : "#111");
  const double x = box.x + box.width / 2;
  const double y = box.y + box.height / 2;
  const double margin = figure->margin();
  svg += text_at(x, y + (margin > 0 ? -1 : 4), brief_figure(figure->value, scale.is_chance), "middle", ink);
  if (margin > 0) {
    const double shown = scale.is_chance ? 100 * margin : margin;
    svg += text_at(x, y + 11, fmt::format("±{:.{}f}", shown, shown < 0.1 ? 3 : 1), "middle", ink + " font-size='9'");
  }
  return svg;
}

std::string heat_key(double x, const Scale& scale, const Series& series) {
  constexpr int bands = 40;
  const double top = below_title + line_height + 8;
  std::string svg = text_at(x, below_title + 10, short_label(series.name), "start", "font-weight='bold'");
  for (int band = 0; band < bands; ++band) {
    svg += patch({x, top + band * key_height / bands, 16, key_height / bands}, shade(1 - (band + 0.5) / bands));
  }
  for (const double tick : scale.ticks) {
    svg += text_at(x + 22, top + key_height * (1 - scale.share(tick)) + 4, scale.label(tick), "start");
  }
  if (std::any_of(series.figures.begin(), series.figures.end(), [](const auto& figure) { return !figure; })) {
    svg += patch({x, top + key_height + 14, 16, 14}, gap_shade);
    svg += text_at(x + 22, top + key_height + 25, "no answer", "start");
  }
  return svg;
}

}  // namespace

std::string heat_map_svg(const Caption& caption, const ChartAxis& rows, const ChartAxis& columns,
                         const Series& series) {
  const Scale scale({series}, false);
  const auto row_count = static_cast<double>(rows.labels.size());
  const auto column_count = static_cast<double>(columns.labels.size());
  const double slant_room = columns.places.empty() ? slant_share * widest_label(columns.labels) : 0;
  const double left = edge + std::max(line_height + widest_label(rows.labels) + 12, slant_room);
  Box box{left, below_title, std::min(roomy_cell_width, largest_side / column_count),
          std::min(roomy_cell_height, largest_side / row_count)};
  std::vector<double> xs;
  xs.reserve(columns.labels.size());
  for (std::size_t column = 0; column < columns.labels.size(); ++column) {
    xs.push_back(left + (static_cast<double>(column) + 0.5) * box.width);
  }

  std::string body;
  const auto rows_to_a_label = static_cast<std::size_t>(std::ceil(line_height / box.height));
  for (std::size_t row = 0; row < rows.labels.size(); ++row, box.y += box.height) {
    if (row % rows_to_a_label == 0) {
      body += text_at(left - 6, box.y + box.height / 2 + 4, short_label(rows.labels[row]), "end");
    }
    for (std::size_t column = 0; column < xs.size(); ++column) {
      box.x = xs[column] - box.width / 2;
      body += heat_cell(box, series.figures[row * xs.size() + column], scale,
                        rows.labels[row] + ", " + columns.labels[column]);
    }
  }
  body += turned_text_at(edge + 8, (below_title + box.y) / 2, rows.name, "middle", 90, "font-weight='bold'");
  double bottom = box.y;
  body += labels_across(columns, xs, bottom);
  const double key_x = left + column_count * box.width + edge;
  body += heat_key(key_x, scale, series);
  return framed(caption, key_x + std::max(90.0, 1.15 * widest_label({series.name})) + edge,
                std::max(bottom, below_title + key_height + 3 * line_height + 8), body);
}

}  // namespace drillbook::report
