// Ranges of numbers and distances: `5..30`, `10cm..60cm by 5cm`.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/sweep/grid.h"

namespace drillbook::sweep {

inline constexpr std::size_t most_axis_values = 10'000;

/// A number as written, with its sign.
struct Quantity {
  mpq_class number;
  std::size_t places = 0;  // After the point.
  std::string suffix;      // A measure, a per cent sign or nothing.
};

std::optional<Quantity> read_quantity(std::string_view text);

/// Rises or falls from `first`, as far as `last`. The step is 1 if it is empty. Throws check::Refusal, at the span.
std::vector<Value> range_values(const Quantity& first, const Quantity& last, std::string_view step, Span span);

}  // namespace drillbook::sweep
