// Amendments of rules, whose effects go by what they aim at.
#include <map>
#include <set>

#include "compiler/link/amend.h"
#include "compiler/link/rules_cell.h"
#include "compiler/source/spelling.h"
#include "compiler/syntax/parse.h"

namespace drillbook::link {
namespace {

/// `self.attacks` and `attacks` are one target, and so are `attack_roll.bonus` and `attack_roll`.
std::string plain_target(std::string target) {
  constexpr std::string_view self = "self.";
  constexpr std::string_view bonus = ".bonus";
  if (target.starts_with(self)) {
    target.erase(0, self.size());
  } else if (target.ends_with(bonus)) {
    target.resize(target.size() - bonus.size());
  }
  return target;
}

/// Spelt as `remove` would name it: `to_hit`, `after shoot`, `reroll attack_roll`, `gains elite`.
struct AimOf {
  std::string operator()(const ast::Modifier& modifier) const {
    return plain_target(modifier.owner.empty() ? modifier.target.text
                                               : modifier.owner.text + "." + modifier.target.text);
  }
  std::string operator()(const ast::Trigger& trigger) const {
    return (trigger.is_after ? "after " : "before ") + trigger.procedure.text;
  }
  std::string operator()(const ast::Reroll& reroll) const { return "reroll " + reroll.roll.text; }
  std::string operator()(const ast::Grant& grant) const { return "gains " + rule_name(grant.rule); }
};

std::string aim_of(const ast::Effect& effect) { return std::visit(AimOf{}, effect.action); }

class RuleAmender {
 public:
  RuleAmender(Entry& entry, Catalogue& catalogue)
      : entry_(entry), rule_(std::get<ast::Rule>(entry.syntax.node)), catalogue_(catalogue) {}

  void remove(const ast::Name& written) {
    const std::string wanted = plain_target(written.text);
    bool is_found = false;
    for (const std::string& aim : aims()) {
      if (aim != wanted && !aim.ends_with(" " + wanted)) {
        continue;
      }
      is_found = true;
      if (claim(aim, "", written.span)) {
        take_away(aim);
      }
    }
    if (!is_found) {
      report_missing(written);
    }
  }

  void replace(const std::vector<ast::Effect>& replacements) {
    std::map<std::string, std::vector<ast::Effect>> by_aim;
    for (const ast::Effect& effect : replacements) {
      by_aim[aim_of(effect)].push_back(effect);
    }
    for (const auto& [aim, effects] : by_aim) {
      std::string content;
      for (const ast::Effect& effect : effects) {
        content += content_of(effect);
      }
      if (!aims().contains(aim)) {
        report_missing({aim, effects.front().span});
      } else if (claim(aim, content, effects.front().span)) {
        const std::ptrdiff_t place = take_away(aim);
        rule_.effects.insert(rule_.effects.begin() + place, effects.begin(), effects.end());
      }
    }
  }

  void add(const ast::Rule& added, Span place) {
    if (added.costs && claim("costs", canonical_text(catalogue_.sources, added.costs->span), added.costs->span)) {
      rule_.costs = added.costs;
    }
    if (!added.text.empty() && catalogue_.claim(entry_, "the text", added.text, place)) {
      rule_.text = added.text;
    }
    for (const ast::Condition& condition : added.only_if) {
      if (claim_addition("only if " + canonical_text(catalogue_.sources, condition.test->span), condition.test->span)) {
        rule_.only_if.push_back(condition);
      }
    }
    for (const ast::Field& field : added.state) {
      add_field(entry_, rule_.state, field, catalogue_);
    }
    for (const ast::Effect& effect : added.effects) {
      if (claim_addition(content_of(effect), effect.span)) {
        rule_.effects.push_back(effect);
      }
    }
  }

 private:
  /// Includes what another variant has removed, so that a change to it shows as a clash.
  std::set<std::string> aims() const {
    std::set<std::string> found;
    for (const ast::Effect& effect : rule_.effects) {
      if (catalogue_.builds_on(effect.layer)) {
        found.insert(aim_of(effect));
      }
    }
    for (const auto& [aim, layer] : entry_.removed_aims) {
      if (layer == catalogue_.layer || !catalogue_.builds_on(layer)) {
        found.insert(aim);
      }
    }
    if (rule_.costs) {
      found.insert("costs");
    }
    if (!rule_.only_if.empty()) {
      found.insert("only if");
    }
    return found;
  }

  /// Spares what other variants have added. Returns where the first of the effects stood.
  std::ptrdiff_t take_away(const std::string& aim) {
    const auto matches = [&](const ast::Effect& effect) {
      return aim_of(effect) == aim && catalogue_.builds_on(effect.layer);
    };
    const std::ptrdiff_t place =
        std::find_if(rule_.effects.begin(), rule_.effects.end(), matches) - rule_.effects.begin();
    entry_.removed_aims[aim] = catalogue_.layer;
    if (std::erase_if(rule_.effects, matches) == 0) {
      if (aim == "costs") {
        rule_.costs = nullptr;
      } else if (aim == "only if") {
        std::erase_if(rule_.only_if, [&](const ast::Condition& condition) {
          return catalogue_.builds_on(catalogue_.layer_of(condition.test->span));
        });
      }
    }
    return place;
  }

  /// The span of an effect in a group leaves out the group's roles.
  std::string content_of(const ast::Effect& effect) const {
    std::string content = effect.for_anyone ? "anyone " : "";
    for (const ast::Name& role : effect.roles) {
      content += role.text + " ";
    }
    return content + canonical_text(catalogue_.sources, effect.span);
  }

  bool claim(const std::string& aim, const std::string& content, Span span) {
    return catalogue_.claim(entry_, part_called("line", aim), content, span);
  }

  /// Additions clash only with changes to the whole rule.
  bool claim_addition(const std::string& content, Span span) {
    return catalogue_.claim(entry_, "a new " + content, "", span);
  }

  void report_missing(const ast::Name& aim) {
    const std::set<std::string> present = aims();
    std::vector<std::string> quoted;
    quoted.reserve(present.size());
    for (const std::string& name : present) {
      quoted.push_back("`" + name + "`");
    }
    report_missing_part(entry_, "line that aims at", aim, {present.begin(), present.end()},
                        present.empty() ? "" : "It has " + list_in_words(quoted, "and") + ".", catalogue_);
  }

  Entry& entry_;
  ast::Rule& rule_;
  Catalogue& catalogue_;
};

}  // namespace

void amend(Entry& entry, const ast::AmendRule& amendment, Span place, Catalogue& catalogue) {
  RuleAmender amender(entry, catalogue);
  for (const ast::Name& aim : amendment.removed) {
    amender.remove(aim);
  }
  amender.replace(amendment.replaced);
  amender.add(amendment.added, place);
}

}  // namespace drillbook::link
