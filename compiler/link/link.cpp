#include "compiler/link/link.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "compiler/link/amend.h"
#include "compiler/link/catalogue.h"
#include "compiler/link/focus.h"
#include "compiler/link/gather.h"
#include "compiler/link/messages.h"
#include "compiler/link/spreadsheet.h"
#include "compiler/link/units_table.h"

namespace drillbook::link {
namespace {

constexpr std::size_t most_cells_in_all = 2'000'000;

void stamp(std::vector<ast::Effect>& effects, int layer) {
  for (ast::Effect& effect : effects) {
    effect.layer = layer;
    if (auto* trigger = std::get_if<ast::Trigger>(&effect.action)) {
      stamp(trigger->effects, layer);
    }
  }
}

/// Each step is done for a whole layer before the next, so the order within a file does not matter.
enum class Step : std::uint8_t { remove_inherited, declare, replace, amend_types, add_units, remove_own, amend };

class Linker {
 public:
  Linker(Stack& stack, Sources& sources, Diagnostics& diagnostics)
      : stack_(stack), catalogue_(stack, sources, diagnostics) {}

  std::optional<Ruleset> link() {
    for (std::vector<ast::Declaration>& declarations : stack_.declarations) {
      apply_layer(declarations);
      ++catalogue_.layer;
    }
    // Without a table of units, every use of one would be reported.
    return lacks_units_ ? std::nullopt : std::optional(gather(stack_, catalogue_.entries));
  }

 private:
  Step step_for(const ast::Declaration& declaration) const {
    if (const auto* removal = std::get_if<ast::Remove>(&declaration.node)) {
      return catalogue_.find(declaration.name.text, removal->kind) != nullptr ? Step::remove_inherited
                                                                              : Step::remove_own;
    }
    if (std::holds_alternative<ast::Units>(declaration.node)) {
      return Step::add_units;
    }
    if (std::holds_alternative<ast::AmendRecord>(declaration.node)) {
      return Step::amend_types;
    }
    const auto* change = std::get_if<ast::AmendUnit>(&declaration.node);
    if (std::holds_alternative<ast::Broken>(declaration.node) || (change != nullptr && change->every)) {
      return Step::declare;
    }
    return kind_of(declaration).empty() ? Step::amend : declaration.replaces ? Step::replace : Step::declare;
  }

  /// Carries out and drops `remove examples` or `remove questions`, unless something has that very name.
  void remove_all(const std::string& kind, std::vector<ast::Declaration>& declarations) {
    const std::string plural = kind + "s";
    const auto declares_it = [&](const ast::Declaration& declaration) {
      return declaration.name.text == plural && !kind_of(declaration).empty() && !goes_by_title(kind_of(declaration));
    };
    const auto removes_all = [&](const ast::Declaration& declaration) {
      const auto* removal = std::get_if<ast::Remove>(&declaration.node);
      return removal != nullptr && removal->kind.empty() && declaration.name.text == plural;
    };
    const auto first = std::find_if(declarations.begin(), declarations.end(), removes_all);
    if (first == declarations.end() || !catalogue_.has_base() || catalogue_.has(plural) ||
        std::any_of(declarations.begin(), declarations.end(), declares_it)) {
      return;
    }
    catalogue_.remove_all(kind, first->span);
    for (const ast::Declaration& declaration : declarations) {
      if (removes_all(declaration)) {
        stack_.keep_assumptions(declaration);
      }
    }
    std::erase_if(declarations, removes_all);
  }

  void apply_layer(std::vector<ast::Declaration>& declarations) {
    remove_all("example", declarations);
    remove_all("question", declarations);
    std::map<Step, std::vector<ast::Declaration>> steps;
    for (ast::Declaration& declaration : declarations) {
      steps[step_for(declaration)].push_back(std::move(declaration));
    }
    for (auto& [step, due] : steps) {
      if (step == Step::add_units) {
        add_units_tables(due);
        continue;
      }
      for (ast::Declaration& declaration : due) {
        if (step == Step::declare || step == Step::replace) {
          add(std::move(declaration), step);
        } else if (step == Step::remove_inherited || step == Step::remove_own) {
          remove(declaration);
        } else {
          apply_amendment(declaration);
        }
      }
    }
  }

  bool may_read(const ast::Name& file) {
    const Path path = path_beside(catalogue_.sources, file.span, file.text);
    return stack_.origins.at(file.span.file).territory.admits_part(path, file.span, catalogue_.diagnostics) &&
           stack_.count_file(path, file.span, catalogue_.diagnostics);
  }

  /// False after reporting that the ruleset's tables have too many between them.
  bool count_cells(std::size_t cells, Span table) {
    cells_ += cells;
    if (cells_ > most_cells_in_all) {
      catalogue_.diagnostics.report(messages::ruleset_too_large, table, {std::to_string(most_cells_in_all) + " cells"});
    }
    return cells_ <= most_cells_in_all;
  }

  bool read_grid(ast::Grid& grid, const Headings& headings) {
    grid.layer = catalogue_.layer;
    if (cells_ > most_cells_in_all || (!grid.file.empty() && !may_read(grid.file)) ||
        !read_spreadsheet(grid, headings, catalogue_.sources, catalogue_.diagnostics)) {
      return false;
    }
    stack_.origins.try_emplace(grid.rows.front().front().span.file, Origin{catalogue_.layer});
    return count_cells(cells_of(grid), grid.file.empty() ? grid.rows.front().front().span : grid.file.span);
  }

  static std::size_t cells_of(const ast::Grid& grid) { return grid.rows.size() * grid.rows.front().size(); }

  static Headings headings_of(const ast::Table& table) {
    return {false, table.keys.empty() ? "" : table.keys.front().name.text};
  }

  void add(ast::Declaration declaration, Step step) {
    if (auto* rule = std::get_if<ast::Rule>(&declaration.node)) {
      stamp(rule->effects, catalogue_.layer);
    } else if (auto* every = std::get_if<ast::AmendUnit>(&declaration.node)) {
      claim_every(declaration.name.text, *every, catalogue_);
    } else if (auto* table = std::get_if<ast::Table>(&declaration.node);
               table != nullptr && !read_grid(table->grid, headings_of(*table))) {
      declaration.node = ast::Broken{"table"};
      step = Step::declare;
    }
    if (step == Step::replace) {
      catalogue_.replace({std::move(declaration)});
    } else {
      catalogue_.declare({std::move(declaration)});
    }
  }

  void add_units_tables(std::vector<ast::Declaration>& tables) {
    for (ast::Declaration& table : tables) {
      auto& units = std::get<ast::Units>(table.node);
      const std::size_t copies = std::max<std::size_t>(units.armies.size(), 1);
      const bool is_read = read_grid(units.grid, {.of_units = true}) &&
                           has_room_for(copies * cells_of(units.grid), units.type.span, catalogue_.diagnostics) &&
                           count_cells((copies - 1) * cells_of(units.grid), units.type.span);
      lacks_units_ = lacks_units_ || !is_read;
    }
    if (!lacks_units_) {
      add_units(tables, catalogue_);
    }
  }

  Entry* target(const ast::Name& name, const std::string& kind, const std::string& verb) {
    return lacks_units_ ? nullptr : catalogue_.target(name, kind, verb);
  }

  void remove(const ast::Declaration& removal) {
    Entry* entry = target(removal.name, kind_named(std::get<ast::Remove>(removal.node).kind), "remove");
    if (entry != nullptr) {
      catalogue_.remove(*entry, removal.span);
    }
    stack_.keep_assumptions(removal);
  }

  /// Runs `change` on the entry that an amendment names, if that is of the right kind.
  template <typename Change>
  void amend_as(const std::string& kind, const ast::Declaration& amendment, Change change) {
    if (Entry* entry = target(amendment.name, kind, "amend")) {
      change(*entry);
      add_assumptions(*entry, amendment.assumptions);
    }
  }

  void apply_amendment(ast::Declaration& amendment) {
    if (const auto* fields = std::get_if<ast::AmendRecord>(&amendment.node)) {
      amend_as("type", amendment, [&](Entry& entry) { amend(entry, *fields, catalogue_); });
    } else if (const auto* members = std::get_if<ast::AmendEnum>(&amendment.node)) {
      amend_as("enum", amendment, [&](Entry& entry) { amend(entry, *members, catalogue_); });
    } else if (const auto* preferences = std::get_if<ast::AmendDecision>(&amendment.node)) {
      amend_as("decision", amendment, [&](Entry& entry) { amend(entry, *preferences, catalogue_); });
    } else if (auto* rows = std::get_if<ast::AmendTable>(&amendment.node)) {
      amend_as("table", amendment, [&](Entry& entry) { amend_table(entry, rows->grid, amendment.span); });
    } else if (auto* lines = std::get_if<ast::AmendRule>(&amendment.node)) {
      stamp(lines->added.effects, catalogue_.layer);
      stamp(lines->replaced, catalogue_.layer);
      amend_as("rule", amendment, [&](Entry& entry) { amend(entry, *lines, amendment.span, catalogue_); });
    } else {
      const auto& settings = std::get<ast::AmendUnit>(amendment.node);
      const Entry* named = catalogue_.find(amendment.name.text);
      const bool is_type = named != nullptr && kind_of(named->syntax) == "type" && settings.profile.empty();
      amend_as(is_type ? "type" : "unit", amendment, [&](Entry& entry) { amend(entry, settings, catalogue_); });
    }
  }

  /// Whether rows overlap depends on the types of their keys, so the checker looks for those clashes.
  void amend_table(Entry& entry, ast::Grid& grid, Span place) {
    auto& table = std::get<ast::Table>(entry.syntax.node);
    if (read_grid(grid, headings_of(table)) &&
        catalogue_.claim(entry, "the rows " + Catalogue::content_of(grid), "", place)) {
      table.amendments.push_back(std::move(grid));
    }
  }

  Stack& stack_;
  Catalogue catalogue_;
  bool lacks_units_ = false;
  std::size_t cells_ = 0;
};

}  // namespace

std::optional<Ruleset> link(const Request& request, Sources& sources, Diagnostics& diagnostics) {
  return link(request, sources, diagnostics, nullptr);
}

std::optional<Ruleset> link(const Request& request, Sources& sources, Diagnostics& diagnostics, Focus* focus) {
  std::optional<Stack> stack = load(request, sources, diagnostics, focus);
  return stack ? Linker(*stack, sources, diagnostics).link() : std::nullopt;
}

}  // namespace drillbook::link
