// A page for each army: its units, rules, options and limits.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "compiler/check/model.h"
#include "tools/inventory/units.h"
#include "tools/sheet/parts.h"
#include "tools/sheet/sentences.h"

namespace drillbook::sheet {
namespace {

Html units_table(Book& book, const Muster& muster) {
  const bool has_points = !muster.troops.front().points.empty();
  Html rows;
  for (const Troop& troop : muster.troops) {
    for (const StatLine& line : troop.lines) {
      const bool is_main = &line == &troop.lines.front();
      Html row = element("th", text(line.title) + (is_main ? book.marks(troop.row->assumptions) : Html{}));
      row += stat_row(line.cells) + element("td", is_main ? troop.rule_titles : "");
      row += has_points ? element("td.points", is_main ? troop.points : "") : Html{};
      rows += element(is_main ? "tr" : "tr.profile", row);
    }
  }
  const Html headings = element("th", book.compilation.model().records[muster.record].title) + stat_headings(muster) +
                        element("th", "Special rules") + (has_points ? element("th.points", "Points") : Html{});
  return table("table.units", headings, rows);
}

/// By cost, the units that may take an option.
using Takers = std::map<std::optional<mpq_class>, std::vector<std::string>>;

std::string cost_words(const std::optional<mpq_class>& cost) {
  return !cost ? "" : *cost == 0 ? "free" : (*cost < 0 ? "−" : "+") + points_words(abs(*cost));
}

Html takers_words(const Takers& takers, const Muster& muster) {
  Html lines;
  for (const auto& [cost, titles] : takers) {
    // The longer list is told by what it leaves out.
    std::vector<std::string> others;
    for (const Troop& troop : muster.troops) {
      if (std::find(titles.begin(), titles.end(), troop.unit.title) == titles.end()) {
        others.push_back(troop.unit.title);
      }
    }
    const std::string who = titles.size() == muster.troops.size() ? "Any"
                            : !others.empty() && others.size() + 1 < titles.size()
                                ? fmt::format("Any but {}", fmt::join(others, ", "))
                                : fmt::format("{}", fmt::join(titles, ", "));
    lines += element("div.cost", element("b", cost_words(cost)) + element("span", who));
  }
  return lines;
}

Html option_notes(Book& book, const check::Rule& option) {
  if (option.category == check::no_id) {
    return {};
  }
  const check::Category& category = book.compilation.model().categories[option.category];
  std::string note = capitalised(category.title);
  note += category.most_per_unit ? fmt::format(": at most {} per unit", *category.most_per_unit) : "";
  note += category.each_most_per_army ? fmt::format("; each at most {} per army", *category.each_most_per_army) : "";
  std::vector<ast::Name> assumptions;
  assumptions.reserve(category.assumptions.size());
  for (const int assumed : category.assumptions) {
    assumptions.push_back(book.compilation.model().assumptions[assumed].reason);
  }
  return element("small", text(note + ".") + book.marks(assumptions));
}

/// An option that needs arguments has no one price, so its formula is given.
Html formula_cost(Book& book, const check::Rule& option) {
  const bool needs_arguments = !inventory::needs_no_arguments(book.compilation.model(), option);
  for (const auto& [declaration, rule] : book.declared<ast::Rule>()) {
    if (needs_arguments && declaration->name.text == option.name) {
      std::string words = rule->costs ? "Costs " + book.wording.words(rule->costs) : "Any";
      for (const ast::Condition& condition : rule->only_if) {
        words += ", only if " + book.wording.words(condition.test);
      }
      return text(words);
    }
  }
  return {};
}

Html options_table(Book& book, const Muster& muster) {
  std::map<std::string, Takers> offered;
  for (const Troop& troop : muster.troops) {
    for (const inventory::Offer& offer : inventory::offers_for(book.compilation, troop.unit)) {
      if (!offer.is_profile || offer.cost.value_or(0) != 0) {
        offered[offer.id][offer.cost].push_back(troop.unit.title);
      }
    }
  }
  Html rows;
  for (const check::Rule& option : book.compilation.model().rules) {
    if (!option.can_be_bought || option.record != muster.record) {
      continue;
    }
    const Html costs = takers_words(offered[option.name], muster) + formula_cost(book, option);
    if (!costs.empty()) {
      Html entry = book.rule_entry(option.name);
      const std::vector<std::string> granted = book.granted_by(option.name);
      entry += book.rule_entries({granted.begin(), granted.end()});
      rows += element("tr", element("td", entry + option_notes(book, option)) + element("td", costs));
    }
  }
  return table("table.options", element("th", "Option") + element("th", "Points, and who may take it"), rows);
}

Html limits_of(Book& book, const std::string& army) {
  Html entries;
  for (const auto& [declaration, limit] : book.declared<ast::Limit>()) {
    const auto is_ours = [&](const ast::Name& name) { return name.text == army; };
    if (limit->armies.empty() || std::any_of(limit->armies.begin(), limit->armies.end(), is_ours)) {
      const std::string words = limit_words(book.wording, *limit);
      entries += element("p.rule", element("b", book.title_of(*declaration)) + book.marks(declaration->assumptions) +
                                       text(" " + words));
    }
  }
  return entries;
}

Html army_page(Book& book, const std::vector<Muster>& musters, const Muster& first) {
  Html units;
  Html options;
  std::set<std::string> carried;
  for (const Muster& muster : musters) {
    if (muster.army == first.army) {
      units += units_table(book, muster);
      options += options_table(book, muster);
      for (const Troop& troop : muster.troops) {
        carried.insert(troop.rules.begin(), troop.rules.end());
      }
    }
  }
  const Html rules = book.rule_entries(carried);

  const bool can_be_listed = !first.army.empty() || book.compilation.model().armies.empty();
  const Html limits = can_be_listed ? limits_of(book, first.army) : Html{};
  return book.page(first.army.empty() ? "Units" : capitalised(first.army_title),
                   units + headed("Special rules", in_columns(rules)) + headed("Options", options) +
                       headed("Army limits", in_columns(limits)));
}

}  // namespace

Html army_pages(Book& book, const std::vector<Muster>& musters) {
  Html pages;
  std::set<std::string> done;
  for (const Muster& muster : musters) {
    if (done.insert(muster.army).second) {
      pages += army_page(book, musters, muster);
    }
  }
  return pages;
}

}  // namespace drillbook::sheet
