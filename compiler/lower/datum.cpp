#include "compiler/lower/datum.h"

#include <algorithm>

namespace drillbook {
namespace {

constexpr std::size_t longest_exact_number = 40;
constexpr int most_decimals = 6;

std::string as_decimal(const mpq_class& number, const mpz_class& scale) {
  const mpz_class scaled = (abs(number.get_num()) * scale * 2 + number.get_den()) / (number.get_den() * 2);
  std::string decimals = mpz_class(scaled % scale + scale).get_str().substr(1);
  decimals.erase(decimals.find_last_not_of('0') + 1);
  return (number < 0 && scaled != 0 ? "-" : "") + mpz_class(scaled / scale).get_str() +
         (decimals.empty() ? "" : "." + decimals);
}

mpz_class power_of_ten(int exponent) {
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, exponent);
  return power;
}

std::string number_text(const mpq_class& number) {
  const std::string exact = number.get_str();
  return exact.size() <= longest_exact_number ? exact : "about " + as_decimal(number, power_of_ten(2 * most_decimals));
}

std::string distance_text(const Datum& datum) {
  const mpz_class scale = power_of_ten(most_decimals);
  if (scale % datum.number.get_den() == 0) {
    return as_decimal(datum.number, scale) + datum.text;
  }
  return datum.number.get_num().get_str() + datum.text + " / " + datum.number.get_den().get_str();
}

}  // namespace

int compare(const Datum& left, const Datum& right) {
  if (left.kind != right.kind) {
    return left.kind < right.kind ? -1 : 1;
  }
  if (const int order =
          left.kind == Datum::Kind::text ? left.text.compare(right.text) : cmp(left.number, right.number)) {
    return order;
  }
  for (std::size_t i = 0; i < std::min(left.items.size(), right.items.size()); ++i) {
    if (const int order = compare(left.items[i], right.items[i])) {
      return order;
    }
  }
  return left.items.size() == right.items.size() ? 0 : left.items.size() < right.items.size() ? -1 : 1;
}

std::string to_text(const Datum& datum) {
  switch (datum.kind) {
    case Datum::Kind::none: return "none";
    case Datum::Kind::number: return number_text(datum.number);
    case Datum::Kind::distance: return distance_text(datum);
    case Datum::Kind::truth: return datum.number != 0 ? "true" : "false";
    case Datum::Kind::choice:
    case Datum::Kind::text: return datum.text;
    default: break;
  }
  const bool is_record = datum.kind == Datum::Kind::record;
  std::string text;
  for (std::size_t i = 0; i < datum.items.size(); ++i) {
    text += (i == 0 ? "" : ", ") + (is_record ? datum.names[i] + ": " : "") + to_text(datum.items[i]);
  }
  return is_record ? "(" + text + ")" : "[" + text + "]";
}

}  // namespace drillbook
