#include "tools/inventory/prices.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <span>
#include <string>

#include "compiler/check/model.h"

namespace drillbook::inventory {
namespace {

constexpr std::size_t units_priced_at_once = 128;

using Prices = std::vector<std::optional<mpq_class>>;

/// A batch that fails is halved, so that one faulty unit costs no other its price.
void price_batch(Compilation& compilation, const std::vector<Unit>& units, std::span<const std::size_t> batch,
                 Prices& prices) {
  std::string query;
  for (const std::size_t number : batch) {
    query += (query.empty() ? "[" : ", ") + units[number].reference + ".points";
  }
  if (const auto list = value_of(compilation, query + "]")) {
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (const Datum& points = list->items.at(i); points.kind == Datum::Kind::number) {
        prices[batch[i]] = points.number;
      }
    }
  } else if (batch.size() > 1) {
    price_batch(compilation, units, batch.first(batch.size() / 2), prices);
    price_batch(compilation, units, batch.subspan(batch.size() / 2), prices);
  }
}

}  // namespace

std::vector<std::optional<mpq_class>> prices_of(Compilation& compilation, const std::vector<Unit>& units) {
  const check::Model& model = compilation.model();
  std::map<int, std::vector<std::size_t>> by_type;  // The items of a list must be of one type.
  for (std::size_t number = 0; number < units.size(); ++number) {
    if (model.find_field(model.records[units[number].record].fields, "points") != check::no_id) {
      by_type[units[number].record].push_back(number);
    }
  }
  Prices prices(units.size());
  for (const auto& [type, numbers] : by_type) {
    for (std::span rest(numbers); !rest.empty();) {
      const std::size_t count = std::min(rest.size(), units_priced_at_once);
      price_batch(compilation, units, rest.first(count), prices);
      rest = rest.subspan(count);
    }
  }
  return prices;
}

}  // namespace drillbook::inventory
