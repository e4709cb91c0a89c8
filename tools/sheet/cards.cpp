// Cards for units and for rules, to be cut out.
#include "compiler/check/model.h"
#include "tools/sheet/parts.h"

namespace drillbook::sheet {
namespace {

Html unit_card(Book& book, const Muster& muster, const Troop& troop) {
  Html card = element("h3", element("span", text(troop.unit.title) + book.marks(troop.row->assumptions)) +
                                element("span.corner", troop.points.empty() ? "" : troop.points + " pts"));
  for (const StatLine& line : troop.lines) {
    const bool is_main = &line == &troop.lines.front();
    Html stats;
    for (std::size_t at = 0; at < muster.stats.size(); ++at) {
      if (is_main ? line.cells[at] != no_value : line.cells[at] != troop.lines.front().cells[at]) {
        stats += element("div", element("dt", check::spaced(muster.stats[at].name)) + element("dd", line.cells[at]));
      }
    }
    card += (is_main ? Html{} : element("h4", line.title)) + element("dl", stats);
  }
  // A rule's entry does not say how much of it this unit has.
  card += troop.rule_titles.find('(') == std::string::npos ? Html{} : element("h4", troop.rule_titles);
  for (const std::string& rule : troop.rules) {
    card += book.rule_entry(rule);
  }
  return element("article", card + element("footer", muster.army_title));
}

/// A title such as "King: Forced March" puts its first part in the corner.
Html rule_card(Book& book, const ast::Declaration& declaration, const ast::Rule& rule) {
  const std::string title = book.title_of(declaration);
  const std::size_t colon = title.find(": ");
  const bool has_corner = colon != std::string::npos;
  const Html name = text(has_corner ? title.substr(colon + 2) : title) + book.marks(declaration.assumptions);
  const Html heading = element("span", name) + element("span.corner", has_corner ? title.substr(0, colon) : "");
  return element("article", element("h3", heading) + element("p.effect", rule.text) + element("footer", book.title()));
}

}  // namespace

Html card_pages(Book& book, const std::vector<Muster>& musters) {
  Html units;
  for (const Muster& muster : musters) {
    for (const Troop& troop : muster.troops) {
      units += unit_card(book, muster, troop);
    }
  }
  Html rules;
  for (const auto& [declaration, rule] : book.declared<ast::Rule>()) {
    if (rule->carrier.empty() && !rule->text.empty() && !book.is_from_library(*declaration)) {
      rules += rule_card(book, *declaration, *rule);
    }
  }
  const auto deck = [&](const std::string& heading, const Html& cards) {
    return cards.empty() ? cards : book.page(heading, element("div.cards", cards));
  };
  return deck("Unit cards", units) + deck("Rule cards", rules);
}

}  // namespace drillbook::sheet
