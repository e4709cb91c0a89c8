// The answer to a question, and the statistics that are read off it.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/lower/legend.h"

namespace drillbook::ask {

/// The standard deviations that make a 95% interval.
inline constexpr double z_95 = 1.959963984540054;

enum class Engine : std::uint8_t { jit, interpreter };

std::string_view name_of(Engine engine);

/// How likely something is. Fractions come only when asked for, and counts only from sampling.
struct Chance {
  double probability = 0;
  std::optional<mpq_class> fraction;
  std::uint64_t count = 0;

  Chance& operator+=(const Chance& other);
};

struct Outcome {
  Datum value;
  Chance chance;
};

struct Sampling {
  Engine engine = Engine::jit;
  std::uint64_t trials = 0;
  std::uint64_t seed = 0;
  bool instead_of_exact = false;  // The solver was tried first, and passed its budget.
};

struct Odds {
  std::vector<Outcome> outcomes;     // In ascending order, each value once.
  std::optional<Sampling> sampling;  // None if the odds are exact.
  std::string measure;
  std::vector<Assumption> assumptions;
};

struct Interval {
  double low = 0;
  double high = 0;
};

struct Mean {
  double value = 0;
  std::optional<mpq_class> fraction;
  double margin = 0;  // At 95%, for a sample.
};

/// GMP's own conversion rounds towards zero, which would make a tenth 0.09999999999999999.
double nearest_double(const mpq_class& number);

bool is_quantity(const Datum& value);

/// The measure of any distances in the outcome; otherwise empty.
std::string measure_of(const Legend& legend);

/// Sorts the outcomes and joins those that are equal.
void merge_outcomes(std::vector<Outcome>& outcomes);

/// The odds of one field of a record. Where the record is none, so is the field.
Odds field_odds(const Odds& odds, std::size_t field);

/// Nothing unless every outcome is a quantity.
std::optional<Mean> mean_of(const Odds& odds);

/// The 95% Wilson score interval.
Interval confidence(std::uint64_t count, std::uint64_t trials);

}  // namespace drillbook::ask
