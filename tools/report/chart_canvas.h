// What the charts share: text, scales and the frame of the picture.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/report/chart.h"

namespace drillbook::report::chart {

inline constexpr double edge = 20;
inline constexpr double below_title = 52;
inline constexpr double line_height = 16;
/// How much of its length a slanted label takes, across or down.
inline constexpr double slant_share = 0.71;

/// Cut short if it is too long to label an axis.
std::string short_label(std::string_view text);
/// A generous guess, since the reader's font is not known.
double text_width(std::string_view text);
double widest_label(const std::vector<std::string>& labels);

/// `anchor` is start, middle or end. `more` is further attributes, as markup.
std::string text_at(double x, double y, std::string_view text, std::string_view anchor, std::string_view more = {});
/// Reads upwards, or at a slant, about its anchor.
std::string turned_text_at(double x, double y, std::string_view text, std::string_view anchor, int degrees,
                           std::string_view more = {});
std::string line_between(double x1, double y1, double x2, double y2, std::string_view colour);

/// Labels under a plot, slanted and thinned out if they are crowded. Adds to `y` the height that they take.
std::string labels_across(const ChartAxis& axis, const std::vector<double>& xs, double& y);

/// Round numbers, of which the first and last take in every figure.
struct Scale {
  Scale(const std::vector<Series>& series, bool takes_in_margins);

  /// From 0 at the first tick to 1 at the last.
  double share(double value) const { return (value - ticks.front()) / (ticks.back() - ticks.front()); }
  std::string label(double tick) const;

  bool is_chance;
  std::vector<double> ticks;
};

/// The whole picture, with the title above the body and the note below it.
std::string framed(const Caption& caption, double width, double height, const std::string& body);

}  // namespace drillbook::report::chart
