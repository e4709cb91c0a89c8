#include "tools/ask/odds.h"

#include <algorithm>
#include <cmath>

namespace drillbook::ask {
namespace {

/// Has every 64-bit integer exactly.
long double wide(const mpq_class& number) {
  if (number.get_den() == 1 && number.get_num().fits_slong_p()) {
    return static_cast<long double>(number.get_num().get_si());
  }
  return nearest_double(number);
}

bool has_distance(const Shape& shape) {
  return shape.kind == Shape::Kind::distance || std::any_of(shape.parts.begin(), shape.parts.end(), has_distance);
}

Mean sample_mean(const std::vector<Outcome>& outcomes, std::uint64_t trials) {
  const auto size = static_cast<long double>(trials);
  long double sum = 0;
  for (const Outcome& outcome : outcomes) {
    sum += wide(outcome.value.number) * static_cast<long double>(outcome.chance.count);
  }
  long double squares = 0;
  for (const Outcome& outcome : outcomes) {
    const long double deviation = wide(outcome.value.number) - sum / size;
    squares += deviation * deviation * static_cast<long double>(outcome.chance.count);
  }
  const long double variance = trials > 1 ? squares / (size - 1) : 0;
  return {static_cast<double>(sum / size), std::nullopt, static_cast<double>(z_95 * std::sqrt(variance / size))};
}

Mean fraction_mean(const std::vector<Outcome>& outcomes) {
  mpq_class sum;
  for (const Outcome& outcome : outcomes) {
    sum += outcome.value.number * *outcome.chance.fraction;
  }
  return {nearest_double(sum), sum};
}

}  // namespace

std::string_view name_of(Engine engine) { return engine == Engine::jit ? "jit" : "interpreter"; }

Chance& Chance::operator+=(const Chance& other) {
  count += other.count;
  probability = std::min(1.0, probability + other.probability);
  if (other.fraction) {
    fraction = fraction.value_or(0) + *other.fraction;
    probability = nearest_double(*fraction);
  }
  return *this;
}

double nearest_double(const mpq_class& number) {
  const double nearer_zero = number.get_d();
  const double further = std::nextafter(nearer_zero, sgn(number) < 0 ? -HUGE_VAL : HUGE_VAL);
  if (!std::isfinite(further)) {
    return nearer_zero;
  }
  const mpq_class halfway = (mpq_class(nearer_zero) + mpq_class(further)) / 2;
  return abs(number) > abs(halfway) ? further : nearer_zero;
}

bool is_quantity(const Datum& value) {
  return value.kind == Datum::Kind::number || value.kind == Datum::Kind::distance;
}

std::string measure_of(const Legend& legend) { return has_distance(legend.outcome) ? legend.measure : ""; }

void merge_outcomes(std::vector<Outcome>& outcomes) {
  // Moving an outcome allocates, so it is their addresses that are sorted.
  std::vector<Outcome*> order;
  order.reserve(outcomes.size());
  for (Outcome& outcome : outcomes) {
    order.push_back(&outcome);
  }
  std::stable_sort(order.begin(), order.end(),
                   [](const Outcome* left, const Outcome* right) { return compare(left->value, right->value) < 0; });
  std::vector<Outcome> merged;
  merged.reserve(outcomes.size());
  for (Outcome* outcome : order) {
    if (!merged.empty() && compare(merged.back().value, outcome->value) == 0) {
      merged.back().chance += outcome->chance;
    } else {
      merged.push_back(std::move(*outcome));
    }
  }
  outcomes = std::move(merged);
}

Odds field_odds(const Odds& odds, std::size_t field) {
  Odds part{{}, odds.sampling, odds.measure, odds.assumptions};
  part.outcomes.reserve(odds.outcomes.size());
  for (const auto& [value, chance] : odds.outcomes) {
    part.outcomes.push_back({value.kind == Datum::Kind::record ? value.items[field] : Datum{}, chance});
  }
  merge_outcomes(part.outcomes);
  return part;
}

std::optional<Mean> mean_of(const Odds& odds) {
  const auto& outcomes = odds.outcomes;
  if (outcomes.empty() ||
      !std::all_of(outcomes.begin(), outcomes.end(), [](const Outcome& one) { return is_quantity(one.value); })) {
    return std::nullopt;
  }
  if (odds.sampling) {
    return sample_mean(outcomes, odds.sampling->trials);
  }
  if (outcomes.front().chance.fraction) {
    return fraction_mean(outcomes);
  }
  long double sum = 0;
  for (const Outcome& outcome : outcomes) {
    sum += wide(outcome.value.number) * outcome.chance.probability;
  }
  return Mean{static_cast<double>(sum)};
}

Interval confidence(std::uint64_t count, std::uint64_t trials) {
  const auto size = static_cast<double>(trials);
  const double share = static_cast<double>(count) / size;
  const double pull = z_95 * z_95 / size;
  const double centre = (share + pull / 2) / (1 + pull);
  const double reach = z_95 * std::sqrt((share * (1 - share) + pull / 4) / size) / (1 + pull);
  return {count == 0 ? 0 : centre - reach, count == trials ? 1 : centre + reach};
}

}  // namespace drillbook::ask
