#include "tools/sheet/stats.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "compiler/check/model.h"
#include "compiler/syntax/parse.h"

namespace drillbook::sheet {
namespace {

using check::Is;

std::vector<std::string> between_slashes(const std::string& words) {
  std::vector<std::string> parts;
  for (const auto part : std::views::split(words, '/')) {
    parts.emplace_back(trimmed(std::string(part.begin(), part.end())));
  }
  return parts;
}

/// By field, what the row's cells say. A column such as `attack/shots` holds two.
std::multimap<std::string, std::string> written_cells(const link::Unit& row) {
  std::vector<link::Cell> cells = row.cells;
  for (const link::Profile& profile : row.profiles) {
    cells.insert(cells.end(), profile.cells.begin(), profile.cells.end());
  }
  std::multimap<std::string, std::string> written;
  for (const link::Cell& cell : cells) {
    const std::vector<std::string> names = between_slashes(cell.column.text);
    const std::vector<std::string> parts =
        names.size() > 1 ? between_slashes(cell.text.text) : std::vector{cell.text.text};
    for (std::size_t at = 0; at < names.size(); ++at) {
      written.emplace(name_from_words(names[at]), at < parts.size() ? parts[at] : "");
    }
  }
  return written;
}

Stat::Style style_of(const link::Ruleset& ruleset, const std::string& type, const std::string& field) {
  for (const link::Unit& row : ruleset.units) {
    for (const auto& [name, cell] : row.type.text == type ? written_cells(row) : decltype(written_cells(row)){}) {
      if (name == field && (cell.starts_with('+') || cell.ends_with('+') || cell.ends_with('%'))) {
        return cell.ends_with('+')   ? Stat::Style::score
               : cell.ends_with('%') ? Stat::Style::percentage
                                     : Stat::Style::bonus;
      }
    }
  }
  return Stat::Style::plain;
}

std::string value_words(const check::Model& model, const Datum& value, const check::Type& type, Stat::Style style) {
  switch (value.kind) {
    case Datum::Kind::none: return std::string(no_value);
    case Datum::Kind::truth: return value.number != 0 ? "Yes" : std::string(no_value);
    case Datum::Kind::choice: return capitalised(model.enums[type.id].members[value.number.get_num().get_ui()].title);
    case Datum::Kind::number:
      if (style == Stat::Style::percentage) {
        return points_words(value.number * 100) + "%";
      }
      return (style == Stat::Style::bonus && value.number >= 0 ? "+" : "") + points_words(value.number) +
             (style == Stat::Style::score ? "+" : "");
    case Datum::Kind::list:
    case Datum::Kind::record: break;
    default: return to_text(value);
  }
  std::vector<std::string> parts;
  for (std::size_t at = 0; at < value.items.size(); ++at) {
    const check::Type& part = type.is(Is::list) ? type.item() : model.fields[model.records[type.id].fields[at]].type;
    parts.push_back(value_words(model, value.items[at], part.present(), Stat::Style::plain));
  }
  const std::string_view between = type == check::digit_list() ? "" : type.is(Is::list) ? ", " : "/";
  return parts.empty() ? std::string(no_value) : fmt::format("{}", fmt::join(parts, between));
}

std::vector<Stat> stats_of(const Compilation& compilation, int record) {
  const check::Model& model = compilation.model();
  std::vector<Stat> stats;
  for (const int id : model.records[record].fields) {
    const check::Field& field = model.fields[id];
    if (!field.is_hidden && !field.type.mentions(Is::unit) && field.name != "points") {
      stats.push_back({id, field.name, style_of(compilation.ruleset(), model.records[record].name, field.name)});
    }
  }
  return stats;
}

void read_rules(Book& book, Troop& troop) {
  Compilation& compilation = book.compilation;
  const check::Model& model = compilation.model();
  std::vector<const check::Rule*> rules;
  std::vector<std::string> tests;
  for (const check::Rule& rule : model.rules) {
    if (rule.record == troop.unit.record) {
      rules.push_back(&rule);
      tests.push_back(troop.unit.reference + " has " + rule.name);
    }
  }
  const Datum has = inventory::value_of(compilation, fmt::format("[{}]", fmt::join(tests, ", "))).value_or(Datum{});
  for (std::size_t at = 0; at < has.items.size(); ++at) {
    if (has.items[at].number == 0) {
      continue;
    }
    std::vector<std::string> arguments;
    for (const int parameter : rules[at]->parameters) {
      const check::Field& field = model.fields[parameter];
      const std::string query = fmt::format("{}.{}.{}", troop.unit.reference, rules[at]->name, field.name);
      const Datum value = inventory::value_of(compilation, query).value_or(Datum{});
      arguments.push_back(value_words(model, value, field.type.present(), Stat::Style::plain));
    }
    troop.rule_titles += (troop.rules.empty() ? "" : ", ") + capitalised(rules[at]->title) +
                         (arguments.empty() ? "" : fmt::format(" ({})", fmt::join(arguments, ", ")));
    troop.rules.push_back(rules[at]->name);
  }
}

void read_troop(Book& book, const Muster& muster, Troop& troop) {
  const auto add_line = [&](const std::string& title, const std::string& unit) {
    troop.lines.push_back({title, stat_cells(book, muster, troop, [&](const Stat& stat) {
                             return inventory::value_of(book.compilation, unit + "." + stat.name);
                           })});
  };
  add_line(troop.unit.title, troop.unit.reference);
  for (const link::Profile& profile : troop.row->profiles) {
    add_line(profile.title.empty() ? capitalised(book.wording.title(profile.rule.text)) : profile.title,
             inventory::with_options(troop.unit, {profile.rule.text}));
  }
  if (const auto points = inventory::points_of(book.compilation, troop.unit.reference)) {
    troop.points = points_words(*points);
  }
  read_rules(book, troop);
}

bool has_column(const Muster& muster, const std::string& field) {
  return std::any_of(muster.troops.begin(), muster.troops.end(),
                     [&](const Troop& troop) { return written_cells(*troop.row).contains(field); });
}

/// A stat earns its column by standing in the game's own table, or by telling one unit from another.
void drop_dull_stats(Muster& muster) {
  for (auto at = std::ssize(muster.stats) - 1; at >= 0; --at) {
    std::set<std::string> values;
    for (const Troop& troop : muster.troops) {
      for (const StatLine& line : troop.lines) {
        values.insert(line.cells[at]);
      }
    }
    if (values.size() > 1 || has_column(muster, muster.stats[at].name)) {
      continue;
    }
    muster.stats.erase(muster.stats.begin() + at);
    for (Troop& troop : muster.troops) {
      for (StatLine& line : troop.lines) {
        line.cells.erase(line.cells.begin() + at);
      }
    }
  }
}

}  // namespace

std::vector<Muster> musters_of(Book& book, const std::set<std::string>& armies) {
  const Compilation& compilation = book.compilation;
  const std::vector<link::Unit>& rows = compilation.ruleset().units;
  std::vector<Muster> musters;
  for (const inventory::Unit& unit : inventory::own_units_first(compilation)) {
    if (!armies.contains(unit.army)) {
      continue;
    }
    auto muster = std::find_if(musters.begin(), musters.end(),
                               [&](const Muster& one) { return one.army == unit.army && one.record == unit.record; });
    if (muster == musters.end()) {
      muster = musters.insert(muster, {unit.army, unit.army_title, unit.record, stats_of(compilation, unit.record)});
    }
    const auto row = std::find_if(rows.begin(), rows.end(), [&](const link::Unit& one) {
      return one.army == unit.army && one.id.text == unit.id;
    });
    muster->troops.push_back({unit, &*row});
  }
  for (Muster& muster : musters) {
    std::erase_if(muster.stats, [&](const Stat& stat) {
      return compilation.model().fields[stat.field].is_state && !has_column(muster, stat.name);
    });
    for (Troop& troop : muster.troops) {
      read_troop(book, muster, troop);
    }
    drop_dull_stats(muster);
  }
  return musters;
}

std::vector<std::string> stat_cells(const Book& book, const Muster& muster, const Troop& troop,
                                    const StatReader& read) {
  const check::Model& model = book.compilation.model();
  const auto written = written_cells(*troop.row);
  std::vector<std::string> cells;
  for (const Stat& stat : muster.stats) {
    const std::optional<Datum> value = read(stat);
    // A zero that the unit's row does not give is a stat that it lacks, as a general lacks hits.
    const bool is_lacking =
        value && value->kind == Datum::Kind::number && value->number == 0 && !written.contains(stat.name);
    // One column may hold both a regiment's 3 and a general's +1.
    const auto cell = written.find(stat.name);
    const bool is_unsigned =
        stat.style == Stat::Style::bonus && cell != written.end() && !cell->second.starts_with('+');
    const Stat::Style style = is_unsigned ? Stat::Style::plain : stat.style;
    cells.push_back(!value       ? "varies"
                    : is_lacking ? std::string(no_value)
                                 : value_words(model, *value, model.fields[stat.field].type.present(), style));
  }
  return cells;
}

Html stat_headings(const Muster& muster) {
  Html headings;
  for (const Stat& stat : muster.stats) {
    headings += element("th.stat", capitalised(check::spaced(stat.name)));
  }
  return headings;
}

Html stat_row(const std::vector<std::string>& cells) {
  Html row;
  for (const std::string& cell : cells) {
    row += element("td.stat", cell);
  }
  return row;
}

std::string points_words(const mpq_class& points) {
  const mpq_class thousandths = points * 1000;
  return points.get_den() != 1 && thousandths.get_den() == 1 ? fmt::format("{}", mpq_class(thousandths).get_d() / 1000)
                                                             : points.get_str();
}

}  // namespace drillbook::sheet
