// A line chart, for a grid of one axis.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "tools/report/chart_canvas.h"
#include "tools/report/markup.h"

namespace drillbook::report {
namespace {

using namespace chart;

constexpr double plot_width = 560;
constexpr double plot_height = 300;
constexpr double plot_padding = 16;
constexpr std::size_t most_dots = 80;

/// Colours that the colour-blind can tell apart. When they run out they come round again, dashed.
std::string pen_for(std::size_t series) {
  constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222"};
  const std::size_t round = series / colours.size();
  return fmt::format("color='{}' stroke-dasharray='{}'", colours[series % colours.size()],
                     round == 0 ? "none" : fmt::format("{} 3", 3 * round));
}

std::vector<double> places_across(const ChartAxis& axis, double left) {
  std::vector<double> xs = axis.places;
  if (xs.empty()) {
    xs.resize(axis.labels.size());
    std::iota(xs.begin(), xs.end(), 0.0);
  }
  const double least = *std::min_element(xs.begin(), xs.end());
  const double span = *std::max_element(xs.begin(), xs.end()) - least;
  for (double& x : xs) {
    x = left + plot_padding + (plot_width - 2 * plot_padding) * (span > 0 ? (x - least) / span : 0.5);
  }
  return xs;
}

double height_on(const Scale& scale, double value) { return below_title + plot_height * (1 - scale.share(value)); }

std::string curve(const Series& series, const ChartAxis& axis, const std::vector<double>& xs, const Scale& scale) {
  std::vector<std::size_t> order(xs.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t one, std::size_t other) { return xs[one] < xs[other]; });
  std::string path;
  std::string bars;
  std::string dots;
  bool is_joined = false;
  for (const std::size_t point : order) {
    const std::optional<Figure>& figure = series.figures[point];
    if (figure) {
      const double x = xs[point];
      const double y = height_on(scale, figure->value);
      path += fmt::format("{}{:.1f} {:.1f}", is_joined ? 'L' : 'M', x, y);
      if (figure->margin() > 0) {
        bars += fmt::format("M{0:.1f} {1:.1f}h8m-4 0V{2:.1f}m-4 0h8", x - 4, height_on(scale, figure->low),
                            height_on(scale, figure->high));
      }
      dots += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='{}' fill='currentColor'><title>{}</title></circle>\n", x,
                          y, xs.size() > most_dots ? 1 : 3,
                          escape_markup(axis.labels[point] + ": " + figure_text(*figure, series.is_chance)));
    }
    is_joined = figure.has_value();
  }
  return fmt::format(
      "<path d='{}' fill='none' stroke='currentColor' stroke-width='2'/>\n"
      "<path d='{}' fill='none' stroke='currentColor' stroke-dasharray='none'/>\n{}",
      path, bars, dots);
}

}  // namespace

std::string line_chart_svg(const Caption& caption, const ChartAxis& across, const std::vector<Series>& series) {
  const Scale scale(series, true);
  const double tick_room = widest_label({scale.label(scale.ticks.front()), scale.label(scale.ticks.back()), "0.00"});
  const double slant_room = across.places.empty() ? slant_share * widest_label({across.labels.front()}) : 0;
  const double left = edge + std::max(line_height + tick_room + 12, slant_room);
  const std::vector<double> xs = places_across(across, left);

  std::string body = turned_text_at(edge + 8, below_title + plot_height / 2, scale.is_chance ? "chance" : "mean",
                                    "middle", 90, "font-weight='bold'");
  for (const double tick : scale.ticks) {
    const double y = height_on(scale, tick);
    body += line_between(left, y, left + plot_width, y, tick == 0 ? "#888" : "#e4e4e4");
    body += text_at(left - 6, y + 4, scale.label(tick), "end");
  }
  double bottom = below_title + plot_height;
  body += labels_across(across, xs, bottom);

  const double key_x = left + plot_width + edge;
  double key_y = below_title + 6;
  double key_width = 0;
  for (std::size_t number = 0; number < series.size(); ++number, key_y += line_height + 4) {
    const std::string name = short_label(series[number].name);
    body += fmt::format("<g {}>\n{}<path d='M{:.1f} {:.1f}h22' stroke='currentColor' stroke-width='3'/></g>\n",
                        pen_for(number), curve(series[number], across, xs, scale), key_x, key_y);
    body += text_at(key_x + 28, key_y + 4, name, "start");
    key_width = std::max(key_width, 28 + text_width(name));
  }
  return framed(caption, key_x + key_width + edge, std::max(bottom, key_y), body);
}

}  // namespace drillbook::report
