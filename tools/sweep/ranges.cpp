#include "tools/sweep/ranges.h"

#include <algorithm>

#include "compiler/check/context.h"
#include "tools/report/words.h"
#include "tools/sweep/messages.h"

namespace drillbook::sweep {
namespace {

mpz_class ten_to_the(std::size_t power) { return mpz_class("1" + std::string(power, '0'), 10); }

std::string quantity_text(const Quantity& quantity) {
  std::string digits = mpq_class(abs(quantity.number) * ten_to_the(quantity.places)).get_str();
  if (quantity.places > 0) {
    digits.insert(0, quantity.places + 1 - std::min(digits.size(), quantity.places + 1), '0');
    digits.insert(digits.size() - quantity.places, ".");
  }
  return (quantity.number < 0 ? "-" : "") + digits + quantity.suffix;
}

}  // namespace

std::optional<Quantity> read_quantity(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  text.remove_prefix(is_negative || text.starts_with('+') ? 1 : 0);
  std::string digits(text.substr(0, text.find_first_not_of("0123456789.")));
  Quantity quantity{.suffix = std::string(text.substr(digits.size()))};
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    quantity.places = digits.size() - point;
  }
  if (!is_digits(digits) || quantity.suffix.find_first_of("0123456789 ()+-*/.") != std::string::npos) {
    return std::nullopt;
  }
  quantity.number = mpq_class(mpz_class(digits, 10)) / ten_to_the(quantity.places) * (is_negative ? -1 : 1);
  return quantity;
}

std::vector<Value> range_values(const Quantity& first, const Quantity& last, std::string_view step, Span span) {
  const auto stride = read_quantity(step.empty() ? "1" : step);
  if (!stride || stride->number == 0 || (stride->number < 0 && first.number < last.number)) {
    check::refuse(messages::axis_bad_range, span, {"its step must be a number that leads to its end"});
  }
  const auto is_alike = [&](const Quantity& other) { return other.suffix.empty() || other.suffix == last.suffix; };
  if (!is_alike(first) || !is_alike(*stride)) {
    check::refuse(messages::axis_bad_range, span, {"its ends and its step must be in one measure"});
  }
  const mpq_class size = abs(stride->number);
  const mpz_class steps(mpq_class(abs(last.number - first.number) / size));
  if (steps >= most_axis_values) {
    check::refuse(messages::grid_too_large, span, {report::with_commas(most_axis_values), "values"});
  }
  std::vector<Value> values;
  Quantity next{first.number, std::max(first.places, stride->places), last.suffix};
  for (; values.size() <= steps.get_ui(); next.number += first.number <= last.number ? size : mpq_class(-size)) {
    values.push_back({quantity_text(next), quantity_text(next)});
  }
  return values;
}

}  // namespace drillbook::sweep
