#include <algorithm>
#include <map>

#include "compiler/check/model.h"
#include "tools/inventory/table_rows.h"
#include "tools/sheet/parts.h"
#include "tools/sheet/sentences.h"

namespace drillbook::sheet {
namespace {

using GridRows = std::vector<std::vector<ast::Name>>;

struct Aimed {
  const ast::Declaration* rule;
  const ast::Effect* effect;
};

/// A short expression reads well in words. A long one is procedure, which a quick reference leaves to the rules.
constexpr std::size_t longest_formula = 120;
/// Past this, the text of a rule that does nothing else says it better.
constexpr std::size_t longest_condition = 70;
/// A table with more columns takes the width of the page.
constexpr std::size_t most_narrow_columns = 6;

class Reference {
 public:
  explicit Reference(Book& book) : book_(book) {
    for (const auto& [declaration, rule] : book.declared<ast::Rule>()) {
      for (const ast::Effect& effect : rule->effects) {
        aimed_[aim_of(effect)].push_back({declaration, &effect});
      }
    }
  }

  Html rolls() {
    Html boxes;
    for (const auto& [declaration, roll] : own<ast::Roll>()) {
      std::string summary = "Roll " + book_.wording.words(roll->dice);
      summary += roll->needing ? ", needing " + book_.wording.needed(roll->needing) : "";
      summary += roll->scoring ? ", each scoring " + book_.wording.words(roll->scoring) : "";
      boxes += box(*declaration, element("p", summary + "."));
    }
    return boxes;
  }

  Html dice() {
    Html boxes;
    for (const auto& [declaration, die] : own<ast::Die>()) {
      boxes += box(*declaration, element("p", "Its faces are " + book_.wording.words(die->faces) + "."));
    }
    return boxes;
  }

  /// Those that rules change. A yes or no that only special rules set is left to the text of those rules.
  Html values() {
    Html boxes;
    for (const auto& [declaration, value] : own<ast::Routine>()) {
      const std::vector<Aimed>& changes = aimed_[declaration->name.text];
      const bool is_switch = value->result && value->result->name.text == "bool";
      if (value->is_value && (is_switch ? std::any_of(changes.begin(), changes.end(), is_general) : !changes.empty())) {
        const ast::Expr formula = formula_of(*value);
        const bool is_short = formula && formula->span.end - formula->span.begin <= longest_formula;
        const std::string start = is_short ? "Starts as " + book_.wording.words(formula) : "Start as the rules say";
        boxes += box(*declaration, element("p", start + rounding_words(value->layering) + "."));
      }
    }
    return boxes;
  }

  Html numbers() {
    Html rows;
    for (const auto& [declaration, value] : own<ast::Routine>()) {
      const ast::Expr formula = value->parameters.empty() ? formula_of(*value) : nullptr;
      if (formula && std::holds_alternative<ast::Number>(formula->node) && aimed_[declaration->name.text].empty()) {
        rows += element("tr", element("td", heading(*declaration)) + element("td.stat", book_.wording.words(formula)));
      }
    }
    return rows.empty() ? rows : element("div.box", element("h3", "Numbers") + table("table", {}, rows));
  }

  Html tables() {
    Html boxes;
    for (const auto& [declaration, chart] : own<ast::Table>()) {
      GridRows rows = chart->grid.rows;
      Html later;
      for (const ast::Grid& amendment : chart->amendments) {
        if (!later.empty() || !replace_rows(rows, amendment.rows, *chart)) {
          later += element("p", "These rows take the place of what they cover above:") + grid(amendment.rows);
        }
      }
      boxes += box(*declaration, grid(rows) + later, rows.front().size() > most_narrow_columns);
    }
    return boxes;
  }

  /// Every rule with words of its own, and those whose effects no roll or value above has shown.
  Html rules() {
    Html entries;
    for (const auto& [declaration, rule] : own<ast::Rule>()) {
      const bool changes_stat = std::any_of(rule->effects.begin(), rule->effects.end(), [&](const ast::Effect& effect) {
        return std::holds_alternative<ast::Modifier>(effect.action) && is_stat(aim_of(effect));
      });
      if (!rule->text.empty() || changes_stat || (!rule->carrier.empty() && !rule->effects.empty())) {
        entries += book_.rule_entry(declaration->name.text);
      }
    }
    return entries;
  }

 private:
  template <class Kind>
  std::vector<std::pair<const ast::Declaration*, const Kind*>> own() const {
    auto all = book_.declared<Kind>();
    std::erase_if(all, [&](const auto& one) { return book_.is_from_library(*one.first); });
    return all;
  }

  static bool is_general(const Aimed& aimed) {
    const auto& rule = std::get<ast::Rule>(aimed.rule->node);
    return rule.carrier.empty() && rule.text.empty();
  }

  bool is_stat(const std::string& name) const {
    const auto& fields = book_.compilation.model().fields;
    return std::any_of(fields.begin(), fields.end(),
                       [&](const check::Field& field) { return field.name == name && !field.is_state; });
  }

  static std::string rounding_words(const ast::Layering& layering) {
    switch (layering.rounding) {
      case ast::Rounding::up: return "; round up";
      case ast::Rounding::down: return "; round down";
      case ast::Rounding::nearest: return "; round to the nearest";
      case ast::Rounding::none: break;
    }
    return "";
  }

  Html heading(const ast::Declaration& declaration) {
    return text(book_.title_of(declaration)) + book_.marks(declaration.assumptions);
  }

  Html box(const ast::Declaration& declaration, const Html& body, bool is_wide = false) {
    const Html title = element("h3", heading(declaration));
    std::vector<Aimed> changes = aimed_[declaration.name.text];
    std::stable_partition(changes.begin(), changes.end(), is_general);
    Html rows;
    for (const auto& [rule, effect] : changes) {
      const std::string change = change_words(book_.wording, *effect);
      std::string condition = condition_words(book_.wording, *effect);
      if (const auto& whole = std::get<ast::Rule>(rule->node);
          whole.effects.size() == 1 && !whole.text.empty() && condition.size() > longest_condition) {
        condition = whole.text;
      }
      rows += element("tr", element("td", heading(*rule) + element("small", condition)) + element("td.change", change));
    }
    return element(is_wide ? "div.box.wide" : "div.box", title + body + table("table.changes", {}, rows));
  }

  /// False, with nothing changed, unless each new row has just the keys of an old one.
  static bool replace_rows(GridRows& rows, const GridRows& amended, const ast::Table& chart) {
    const auto alike = [](const ast::Name& left, const ast::Name& right) { return left.text == right.text; };
    const auto& header = rows.front();
    if (!std::equal(header.begin(), header.end(), amended.front().begin(), amended.front().end(), alike)) {
      return false;
    }
    GridRows result = rows;
    for (auto row = amended.begin() + 1; row != amended.end(); ++row) {
      const auto old = std::find_if(result.begin() + 1, result.end(), [&](const std::vector<ast::Name>& one) {
        return inventory::key_cells(chart, header, one) == inventory::key_cells(chart, header, *row);
      });
      if (old == result.end()) {
        return false;
      }
      *old = *row;
    }
    rows = result;
    return true;
  }

  Html grid(const GridRows& rows) const {
    Html headings;
    Html body;
    for (const auto& row : rows) {
      Html cells;
      for (const ast::Name& cell : row) {
        cells += element(&row == &rows.front() ? "th" : "td", capitalised(book_.wording.title(cell.text)));
      }
      (&row == &rows.front() ? headings : body) += &row == &rows.front() ? cells : element("tr", cells);
    }
    return table("table.chart", headings, body);
  }

  Book& book_;
  std::map<std::string, std::vector<Aimed>> aimed_;
};

}  // namespace

Html reference_page(Book& book) {
  Reference reference(book);
  Html body;
  const auto add = [&](std::string_view heading, const Html& boxes) { body += headed(heading, in_columns(boxes)); };
  const Html rolls = reference.rolls();
  add("Rolls", rolls + reference.dice());
  const Html values = reference.values();
  add("Values", values + reference.numbers());
  add("Tables", reference.tables());
  add("Special rules", reference.rules());
  return book.page("Quick reference", body);
}

}  // namespace drillbook::sheet
