#include "tools/inventory/units.h"

#include <cstddef>
#include <string>
#include <vector>

#include "tools/cli/session.h"
#include "tools/inventory/prices.h"
#include "tools/report/table.h"

namespace drillbook::cli {
namespace {

void list_units(Session& session) {
  if (!session.load(session.rules())) {
    return;
  }
  const std::vector<inventory::Unit> units = inventory::units_of(session.compilation);
  const auto prices = inventory::prices_of(session.compilation, units);
  report::Column armies{"Army", false};
  report::Column ids{"Id", false};
  report::Column names{"Name", false};
  report::Column costs{"Points"};
  report::Json& rows = session.result["units"] = report::Json::array();
  for (std::size_t number = 0; number < units.size(); ++number) {
    const inventory::Unit& unit = units[number];
    const auto& price = prices[number];
    const Datum points = price ? Datum{Datum::Kind::number, *price} : Datum{};
    armies.cells.push_back(unit.army.empty() ? "-" : unit.army);
    ids.cells.push_back(unit.id);
    names.cells.push_back(unit.title);
    costs.cells.push_back(price ? to_text(points) : "-");
    rows.push_back({{"army", unit.army.empty() ? report::Json() : report::Json(unit.army)},
                    {"id", unit.id},
                    {"name", unit.title},
                    {"points", report::value_json(points).at("value")}});
  }
  session.print(units.empty() ? "This ruleset has no units.\n"
                              : report::lay_out({armies, ids, names, costs}, session.style().colour));
}

[[maybe_unused]] const bool units_added = add_command({
    .rank = 55,
    .name = "units",
    .operands = "RULES",
    .most_operands = 1,
    .summary = "Lists a ruleset's units, with their armies, ids and points",
    .examples = {"my_game.drill", "my_game.drill --with house_rules.drill --json"},
    .run = list_units,
});

}  // namespace
}  // namespace drillbook::cli
