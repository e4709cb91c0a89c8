#include "compiler/army/inspection.h"
#include "compiler/army/messages.h"
#include "compiler/syntax/loose_key.h"

namespace drillbook::army {
namespace {

using check::Node;

/// With any values as the list gives them: `Lance(3)`.
std::string as_taken(const check::Context& context, const Node& carry) {
  const std::string_view written = context.sources.text(carry.span);
  const bool has_values =
      !carry.children.empty() && written.ends_with(')') && written.find('(') != std::string_view::npos;
  const std::string& title = context.model.rules[carry.id].title;
  return has_values && loose_key(written) != loose_key(title) ? title + std::string(written.substr(written.rfind('(')))
                                                              : title;
}

/// Only the first condition that fails is told.
void inspect_conditions(const Inspection& inspection, std::size_t entry, const Node& carry) {
  const check::Model& model = inspection.context.model;
  const check::Rule& rule = model.rules[carry.id];
  const std::string& unit = model.units[inspection.roster.entries[entry].creation.id].title;
  if (!rule.can_be_bought) {
    inspection.verdict.problems.push_back(make_diagnostic(messages::list_rule_not_for_sale, carry.span, {rule.title}));
    return;
  }
  Node statement;
  for (auto condition = rule.conditions.rbegin(); condition != rule.conditions.rend(); ++condition) {
    const std::string fallback = "it is only for units where " + inspection.context.quote(condition->test.span);
    Node tell = inspection.survey.report(
        condition->message.children,
        [&inspection, &carry, &unit, fallback, where = condition->test.span](const Survey::Facts& facts) {
          inspection.verdict.problems.push_back(make_diagnostic(messages::list_option_not_allowed, carry.span,
                                                                {unit, as_taken(inspection.context, carry),
                                                                 facts.empty() ? fallback : joined_text(facts)})
                                                    .also(where, "the rule"));
        });
    statement = branch(inspection.survey.within(std::nullopt, condition->test), std::move(statement), std::move(tell));
  }
  inspection.survey.add(inspection.survey.about_entry(entry, std::move(statement)));
}

void inspect_categories_of(const Inspection& inspection, const Entry& entry) {
  const check::Model& model = inspection.context.model;
  std::map<int, std::vector<std::string>> taken;
  for (const Node& carry : entry.creation.children) {
    if (carry.is(check::Does::carry) && model.rules[carry.id].category != check::no_id) {
      taken[model.rules[carry.id].category].push_back(model.rules[carry.id].title);
    }
  }
  for (const auto& [id, titles] : taken) {
    const check::Category& category = model.categories[id];
    if (category.most_per_unit && std::ssize(titles) > *category.most_per_unit) {
      inspection.verdict.problems.push_back(
          make_diagnostic(messages::list_too_many_of_a_kind, entry.span,
                          {category.title, model.units[entry.creation.id].title, check::listed(titles),
                           std::to_string(*category.most_per_unit)})
              .also(category.span, "the rule"));
    }
  }
}

void inspect_repeats(const Inspection& inspection) {
  const check::Model& model = inspection.context.model;
  struct Tally {
    std::int64_t count = 0;
    std::optional<Span> first_too_many;
  };
  std::map<int, Tally> tallies;
  const auto most_of = [&](int rule) {
    const int category = model.rules[rule].category;
    return category == check::no_id ? std::nullopt : model.categories[category].each_most_per_army;
  };
  for (const Entry& entry : inspection.roster.entries) {
    for (const Node& carry : entry.creation.children) {
      if (carry.is(check::Does::carry) && most_of(carry.id)) {
        Tally& tally = tallies[carry.id];
        tally.count += entry.count;
        if (tally.count > *most_of(carry.id) && !tally.first_too_many) {
          tally.first_too_many = carry.span;
        }
      }
    }
  }
  for (const auto& [rule, tally] : tallies) {
    if (tally.first_too_many) {
      inspection.verdict.problems.push_back(
          make_diagnostic(messages::list_option_repeated, *tally.first_too_many,
                          {model.rules[rule].title, std::to_string(tally.count), std::to_string(*most_of(rule))})
              .also(model.categories[model.rules[rule].category].span, "the rule"));
    }
  }
}

}  // namespace

void inspect_options(const Inspection& inspection) {
  for (std::size_t i = 0; i < inspection.roster.entries.size(); ++i) {
    const Entry& entry = inspection.roster.entries[i];
    for (const Node& carry : entry.creation.children) {
      if (carry.is(check::Does::carry)) {
        inspect_conditions(inspection, i, carry);
      }
    }
    inspect_categories_of(inspection, entry);
  }
  inspect_repeats(inspection);
}

}  // namespace drillbook::army
