// Values as users see them: how they compare, and how they are spelt.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <string>
#include <vector>

namespace drillbook {

struct Datum {
  enum class Kind : std::uint8_t { none, number, distance, truth, choice, text, list, record };
  Kind kind = Kind::none;
  mpq_class number;                // Also 0 or 1 for a truth, and the rank of an enum member.
  std::string text;                // Also an enum member's name, and the measure that a distance is given in.
  std::vector<Datum> items;        // Also a record's fields.
  std::vector<std::string> names;  // Of those fields.
};

/// Negative, zero or positive: none first, numbers by size, enums as declared, lists and records item by item.
int compare(const Datum& left, const Datum& right);
/// As the language would spell it, except that text is not quoted.
std::string to_text(const Datum& datum);

}  // namespace drillbook
