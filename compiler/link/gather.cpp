#include "compiler/link/gather.h"

#include <map>
#include <utility>

#include "compiler/link/rules_cell.h"

namespace drillbook::link {
namespace {

class Sweeper {
 public:
  Sweeper(const Stack& stack, const std::deque<Entry>& entries) : stack_(stack) {
    for (const Entry& entry : entries) {
      if (const std::string kind = kind_of(entry.syntax); entry.removal && (kind == "rule" || kind == "army")) {
        removed_by_[entry.syntax.name.text] = entry.removal->layer;
      } else if (entry.vacated_by) {
        vacated_by_[entry.syntax.name.text] = *entry.vacated_by;
      }
    }
  }

  bool is_removed(const std::string& name) const { return removed_by_.contains(name); }

  void sweep(Unit& unit) const {
    sweep(unit.rules);
    std::erase_if(unit.profiles, [&](const Profile& profile) { return lapses(profile.rule.text, profile.rule.span); });
  }

  void sweep(ast::Declaration& declaration) const {
    if (auto* rule = std::get_if<ast::Rule>(&declaration.node)) {
      sweep(rule->effects);
    } else if (auto* every = std::get_if<ast::AmendUnit>(&declaration.node)) {
      sweep(every->gains);
      std::erase_if(every->loses, [&](const ast::Name& lost) { return lapses(lost.text, lost.span); });
    }
  }

 private:
  /// A mention in a layer that builds on the removal is a mistake, and stays for the checker to report.
  bool lapses(const std::string& rule, Span mention) const {
    const int layer = stack_.origins.at(mention.file).layer;
    if (const auto removal = removed_by_.find(rule); removal != removed_by_.end()) {
      return layer == removal->second || !builds_on(stack_.layers, layer, removal->second);
    }
    const auto vacancy = vacated_by_.find(rule);
    return vacancy != vacated_by_.end() && !builds_on(stack_.layers, layer, vacancy->second);
  }

  void sweep(std::vector<ast::Expr>& rules) const {
    std::erase_if(rules, [&](const ast::Expr& rule) { return lapses(rule_name(rule), rule->span); });
  }

  void sweep(std::vector<ast::Effect>& effects) const {
    std::erase_if(effects, [&](const ast::Effect& effect) {
      const auto* grant = std::get_if<ast::Grant>(&effect.action);
      return grant != nullptr && lapses(rule_name(grant->rule), effect.span);
    });
    for (ast::Effect& effect : effects) {
      if (auto* trigger = std::get_if<ast::Trigger>(&effect.action)) {
        sweep(trigger->effects);
      } else if (auto* modifier = std::get_if<ast::Modifier>(&effect.action)) {
        std::erase_if(modifier->overrides, [&](const ast::Name& rule) { return lapses(rule.text, rule.span); });
      }
    }
  }

  const Stack& stack_;
  std::map<std::string, int> removed_by_;
  std::map<std::string, int> vacated_by_;  // Rules whose names have since been declared afresh.
};

}  // namespace

Ruleset gather(const Stack& stack, std::deque<Entry>& entries) {
  const Sweeper sweeper(stack, entries);
  Ruleset ruleset{.layers = stack.layers, .top = stack.top, .assumptions = stack.assumptions};
  for (const auto& [file, origin] : stack.origins) {
    ruleset.layer_of_file[file] = origin.layer;
  }
  for (Entry& entry : entries) {
    const bool has_name = !goes_by_title(kind_of(entry.syntax)) && !entry.syntax.name.empty();
    if (entry.removal || (entry.unit && sweeper.is_removed(entry.unit->army))) {
      if (has_name) {
        ruleset.removed.push_back(entry.syntax.name.text);
      }
    } else if (entry.unit) {
      Unit& unit = ruleset.units.emplace_back(std::move(*entry.unit));
      unit.assumptions = std::move(entry.syntax.assumptions);
      sweeper.sweep(unit);
    } else if (has_name || !entry.is_broken()) {
      sweeper.sweep(entry.syntax);
      ruleset.declarations.push_back({std::move(entry.syntax), entry.layer});
    }
  }
  return ruleset;
}

}  // namespace drillbook::link
