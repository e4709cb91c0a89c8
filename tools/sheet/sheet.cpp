#include "tools/sheet/sheet.h"

#include <algorithm>
#include <set>

#include "sheet_template.h"
#include "tools/report/markup.h"
#include "tools/sheet/parts.h"

namespace drillbook::sheet {
namespace {

bool is_listed(const inventory::Unit& unit, const army::Verdict& verdict) {
  return std::any_of(verdict.lines.begin(), verdict.lines.end(),
                     [&](const army::PricedLine& line) { return line.unit == unit.reference; });
}

std::set<std::string> armies_shown(const Compilation& compilation, const Order& order) {
  const auto has_part = [&](const char* name) { return std::ranges::find(order.parts, name) != order.parts.end(); };
  const bool shows_unlisted = has_part("armies") || (has_part("cards") && !order.list);
  std::set<std::string> armies;
  for (const inventory::Unit& unit : inventory::units_of(compilation)) {
    if ((shows_unlisted && (order.army.empty() || unit.army == order.army)) ||
        (order.list && is_listed(unit, order.list->verdict))) {
      armies.insert(unit.army);
    }
  }
  return armies;
}

std::vector<Muster> only_listed(std::vector<Muster> musters, const army::Verdict& verdict) {
  for (Muster& muster : musters) {
    std::erase_if(muster.troops, [&](const Troop& troop) { return !is_listed(troop.unit, verdict); });
  }
  return musters;
}

Html part_named(const std::string& name, Book& book, std::vector<Muster> musters, const Order& order) {
  if (name == "roster") {
    return order.list ? roster_page(book, musters, order.list->file, order.list->verdict) : Html{};
  }
  if (name == "reference") {
    return reference_page(book);
  }
  std::erase_if(musters, [&](const Muster& one) { return !order.army.empty() && one.army != order.army; });
  if (name == "armies") {
    return army_pages(book, musters);
  }
  return card_pages(book, order.list ? only_listed(musters, order.list->verdict) : musters);
}

}  // namespace

Sheet make_sheet(Compilation& compilation, const Order& order) {
  Book book(compilation);
  const std::vector<Muster> musters = musters_of(book, armies_shown(compilation, order));
  Sheet sheet;
  Html body;
  for (const std::string& name : order.parts) {
    if (const Html part = part_named(name, book, musters, order); !part.empty()) {
      body += part;
      sheet.parts.push_back(name);
    }
  }
  sheet.html = report::filled(report::filled(sheet_template, "<!--title-->", text(book.title()).markup), "<!--body-->",
                              (body + book.footnotes()).markup);
  return sheet;
}

}  // namespace drillbook::sheet
