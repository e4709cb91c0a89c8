#include "tools/report/chart_canvas.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compiler/source/unicode.h"
#include "tools/report/markup.h"
#include "tools/report/table.h"
#include "tools/report/words.h"

namespace drillbook::report::chart {
namespace {

constexpr double letter_width = 6.8;
constexpr double title_size_ratio = 1.45;
constexpr int usual_ticks = 5;

std::string cut_to(std::string_view text, std::size_t most_letters) {
  if (count_letters(text) <= most_letters) {
    return std::string(text);
  }
  std::size_t at = 0;
  for (std::size_t letter = 1; letter < most_letters; ++letter) {
    next_letter(text, at);
  }
  return std::string(text.substr(0, at)) + "…";
}

double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double multiple : {1, 2, 5}) {
    if (power * multiple >= least * (1 - 1e-9)) {
      return power * multiple;
    }
  }
  return 10 * power;
}

}  // namespace

std::string short_label(std::string_view text) { return cut_to(text, 36); }

double text_width(std::string_view text) { return letter_width * static_cast<double>(width_of(text)); }

double widest_label(const std::vector<std::string>& labels) {
  double widest = 0;
  for (const std::string& label : labels) {
    widest = std::max(widest, text_width(short_label(label)));
  }
  return widest;
}

std::string text_at(double x, double y, std::string_view text, std::string_view anchor, std::string_view more) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}' {}>{}</text>\n", x, y, anchor, more,
                     escape_markup(text));
}

std::string turned_text_at(double x, double y, std::string_view text, std::string_view anchor, int degrees,
                           std::string_view more) {
  return text_at(x, y, text, anchor, fmt::format("transform='rotate({} {:.1f} {:.1f})' {}", -degrees, x, y, more));
}

std::string line_between(double x1, double y1, double x2, double y2, std::string_view colour) {
  return fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' stroke='{}'/>\n", x1, y1, x2, y2, colour);
}

std::string labels_across(const ChartAxis& axis, const std::vector<double>& xs, double& y) {
  const auto [left, right] = std::minmax_element(xs.begin(), xs.end());
  const double widest = widest_label(axis.labels);
  const bool is_crowded = xs.size() > 1 && (widest + 6) * static_cast<double>(xs.size() - 1) > *right - *left;
  const bool slants = is_crowded && axis.places.empty();
  std::string svg;
  double last = -HUGE_VAL;
  for (std::size_t i = 0; i < xs.size(); ++i) {
    if (std::abs(xs[i] - last) >= (slants ? line_height : widest + 6)) {
      last = xs[i];
      const std::string label = short_label(axis.labels[i]);
      svg += line_between(last, y, last, y + 4, "#888");
      svg += slants ? turned_text_at(last + 3, y + 14, label, "end", 45) : text_at(last, y + 17, label, "middle");
    }
  }
  y += 2 * line_height + 6 + (slants ? widest * slant_share : 0);
  return svg + text_at((*left + *right) / 2, y, axis.name, "middle", "font-weight='bold'");
}

Scale::Scale(const std::vector<Series>& series, bool takes_in_margins) : is_chance(series.front().is_chance) {
  double least = 0;
  double most = 0;
  for (const Series& one : series) {
    for (const std::optional<Figure>& figure : one.figures) {
      if (figure && std::isfinite(figure->low) && std::isfinite(figure->high)) {
        least = std::min(least, takes_in_margins ? figure->low : figure->value);
        most = std::max(most, takes_in_margins ? figure->high : figure->value);
      }
    }
  }
  most = most - least < 1e-100 ? least + 1 : most;
  const double step = round_step((most - least) / usual_ticks);
  const auto last = static_cast<int>(std::ceil(most / step - 1e-9));
  for (auto tick = static_cast<int>(std::floor(least / step + 1e-9)); tick <= last; ++tick) {
    ticks.push_back(tick * step);
  }
}

std::string Scale::label(double tick) const { return is_chance ? decimal(100 * tick) + "%" : decimal(tick); }

std::string framed(const Caption& caption, double width, double height, const std::string& body) {
  const std::string title = cut_to(caption.title, 100);
  const double note_y = height + 1.5 * line_height;
  width = std::max({width, title_size_ratio * text_width(title) + 2 * edge, text_width(caption.note) + 2 * edge});
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0:.0f}' height='{1:.0f}' viewBox='0 0 {0:.0f} {1:.0f}' "
      "role='img' font-family='sans-serif' font-size='12' fill='#222'>\n<title>{2}</title>\n"
      "<rect width='100%' height='100%' fill='#fff'/>\n{3}{4}{5}</svg>\n",
      width, note_y + edge, escape_markup(caption.title),
      text_at(edge, 30, title, "start", "font-size='15' font-weight='bold'"), body,
      text_at(edge, note_y, caption.note, "start", "fill='#555'"));
}

}  // namespace drillbook::report::chart
