#include "tools/sheet/sentences.h"

#include <fmt/format.h>

#include <array>
#include <string_view>
#include <vector>

#include "compiler/check/model.h"
#include "compiler/source/spelling.h"

namespace drillbook::sheet {
namespace {

using Clauses = std::vector<std::string>;

std::string joined_clauses(Clauses clauses) {
  std::erase(clauses, "");
  return fmt::format("{}", fmt::join(clauses, ", "));
}

std::string clause(Wording& wording, std::string_view opening, const ast::Expr& expression) {
  return expression ? std::string(opening) + wording.words(expression) : "";
}

/// Empty unless it is aimed at one part of a roll, as `hit_roll.dice` is.
std::string_view part_of_roll(const ast::Modifier& modifier) {
  if (modifier.owner.empty() || modifier.owner.text == "self") {
    return "";
  }
  for (const std::string_view part : {"dice", "needed", "bonus", "succeeds", "score"}) {
    if (modifier.target.text == part) {
      return part;
    }
  }
  return "";
}

std::string modifier_words(Wording& wording, const ast::Modifier& modifier) {
  using ast::Change;
  const std::string_view part = part_of_roll(modifier);
  const auto* truth = std::get_if<ast::Truth>(&modifier.value->node);
  if (part == "succeeds") {
    return truth == nullptr ? "succeeds only if " + wording.words(modifier.value) : truth->value ? "succeeds" : "fails";
  }
  const std::string subject = part == "needed" ? "score needed" : part == "score" ? "per die" : std::string(part);
  if (modifier.change == Change::add || modifier.change == Change::subtract) {
    const std::string amount = wording.with_sign(modifier.value, modifier.change == Change::subtract);
    const bool is_one_die = part == "dice" && (amount == "+1" || amount == "−1");
    return part.empty() || part == "bonus"
               ? amount
               : amount + (part == "needed" ? " to " : " ") + (is_one_die ? "die" : subject);
  }
  const std::string value = wording.words(modifier.value);
  const std::string change = modifier.change == Change::multiply
                                 ? "× " + (value.find(' ') == std::string::npos ? value : "(" + value + ")")
                             : modifier.change == Change::at_least ? "at least " + value
                             : modifier.change == Change::at_most  ? "at most " + value
                             : truth != nullptr                    ? value
                             : modifier.change == Change::finally  ? "always " + value
                                                                   : "becomes " + value;
  return part.empty() ? change : (part == "score" ? "a die’s worth" : subject) + " " + change;
}

std::string effect_words(Wording& wording, const ast::Effect& effect) {
  const std::string aim = aim_of(effect);
  const std::string said = joined_clauses({change_words(wording, effect), condition_words(wording, effect)});
  return capitalised(aim.empty() ? said : wording.title(aim) + ": " + said) + ".";
}

std::string selection_words(Wording& wording, const ast::Selection& selection) {
  return wording.title(selection.subject.text) +
         (selection.with.empty() ? "" : " with " + wording.title(selection.with.text)) +
         (selection.where ? " (where " + wording.words(selection.where) + ")" : "");
}

std::string message_words(Wording& wording, const ast::Condition& condition) {
  const auto* text = condition.message.size() == 1 ? std::get_if<ast::Text>(&condition.message[0]->node) : nullptr;
  return text != nullptr ? text->value : "required: " + wording.words(condition.test);
}

}  // namespace

std::string aim_of(const ast::Effect& effect) {
  if (const auto* modifier = std::get_if<ast::Modifier>(&effect.action)) {
    return part_of_roll(*modifier).empty() ? modifier->target.text : modifier->owner.text;
  }
  const auto* reroll = std::get_if<ast::Reroll>(&effect.action);
  return reroll != nullptr ? reroll->roll.text : "";
}

std::string change_words(Wording& wording, const ast::Effect& effect) {
  if (const auto* modifier = std::get_if<ast::Modifier>(&effect.action)) {
    return modifier_words(wording, *modifier);
  }
  if (const auto* reroll = std::get_if<ast::Reroll>(&effect.action)) {
    constexpr std::array<std::string_view, 3> which{"dice", "failures", "successes"};
    return fmt::format("{}reroll{} {}{}", effect.is_optional ? "may " : "", clause(wording, " up to ", reroll->up_to),
                       which[static_cast<std::size_t>(reroll->which)], reroll->again ? " again" : "");
  }
  if (const auto* grant = std::get_if<ast::Grant>(&effect.action)) {
    return "gains " + wording.words(grant->rule);
  }
  const auto& trigger = std::get<ast::Trigger>(effect.action);
  std::string said = fmt::format("{} {} {}", effect.is_optional ? "may act" : "takes effect",
                                 trigger.is_after ? "after" : "before", wording.title(trigger.procedure.text));
  Clauses lasting;
  for (const ast::Effect& inner : trigger.effects) {
    lasting.push_back(effect_words(wording, inner));
  }
  return lasting.empty() ? said
                         : fmt::format("{}, lasting the {} ({})", said, check::spaced(trigger.lasting.text),
                                       fmt::join(lasting, " "));
}

std::string condition_words(Wording& wording, const ast::Effect& effect) {
  Clauses roles;
  for (const ast::Name& role : effect.roles) {
    roles.push_back(check::spaced(role.text));
  }
  const auto* reroll = std::get_if<ast::Reroll>(&effect.action);
  const auto* modifier = std::get_if<ast::Modifier>(&effect.action);
  Clauses clauses{roles.empty() ? "" : "as " + list_in_words(roles, "or"), effect.for_anyone ? "for anyone" : "",
                  effect.once_per.empty() ? "" : "once per " + check::spaced(effect.once_per.text),
                  reroll != nullptr ? clause(wording, "where ", reroll->where) : "",
                  clause(wording, "if ", effect.when)};
  for (const ast::Name& overridden : modifier != nullptr ? modifier->overrides : std::vector<ast::Name>{}) {
    clauses.push_back("in place of " + wording.title(overridden.text));
  }
  return joined_clauses(clauses);
}

std::string rule_words(Wording& wording, const ast::Rule& rule) {
  if (!rule.text.empty()) {
    return rule.text;
  }
  Clauses sentences;
  for (const ast::Effect& effect : rule.effects) {
    sentences.push_back(effect_words(wording, effect));
  }
  return fmt::format("{}", fmt::join(sentences, " "));
}

std::string limit_words(Wording& wording, const ast::Limit& limit) {
  constexpr std::array<std::string_view, 3> bounds{"at most", "at least", "exactly"};
  std::string said;
  if (limit.requirement.test) {
    said = message_words(wording, limit.requirement);
  } else {
    said = fmt::format("{} {} {}{}", bounds[static_cast<std::size_t>(limit.bound)], wording.words(limit.amount),
                       limit.counts_points ? "points of " : "", selection_words(wording, limit.counted));
    if (limit.per) {
      said += clause(wording, " per ", limit.per) + " " +
              (limit.per_selection ? selection_words(wording, *limit.per_selection) : "points");
    }
  }
  said += limit.in_each.empty() ? "" : " in each " + check::spaced(limit.in_each.text);
  return capitalised(joined_clauses({said, clause(wording, "if ", limit.when)})) + ".";
}

}  // namespace drillbook::sheet
