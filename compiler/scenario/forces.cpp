#include "compiler/scenario/forces.h"

#include <algorithm>

#include "compiler/army/messages.h"
#include "compiler/army/verdict.h"
#include "compiler/scenario/messages.h"
#include "compiler/syntax/loose_key.h"
#include "compiler/syntax/parse.h"

namespace drillbook::scenario {
namespace {

using check::Does;
using check::Is;
using check::literal;
using check::Node;

constexpr int half_turn = 180;

constexpr const char* deployment = R"((unit, spot(player, group, title, kind, base_at(x, y, facing), number, count))
  let fault = deployment_fault(piece)
  require fault.size != 2 else "{fault[1]} {fault[2]}"
  require fault.size == 0 else "{fault[1]} {fault[2]} {fault[3]}")";

bool goes_by(const check::Named& declared, const Words& name) {
  const std::string key = loose_key(name.text);
  const std::string signs = signs_in(name.text);
  return (key == loose_key(declared.name) && signs.empty()) ||
         (key == loose_key(declared.title) && signs == signs_in(declared.title));
}

[[noreturn]] void refuse_unknown(const Words& name, const std::string& kind, const std::vector<std::string>& known) {
  check::refuse(make_diagnostic(messages::scenario_name_unknown, name.span, {std::string(name.text), kind})
                    .suggest(name.text, known));
}

/// `deploy`, or for a type that it does not take, `deploy_leader` and the like.
std::string deployer_for(const Script& script, const check::Model& model, const army::Entry& entry) {
  const check::Routine& usual = script.need("deploy", entry.span);
  if (usual.parameters.empty() || model.locals[usual.parameters[0].local].type == entry.creation.type) {
    return usual.name;
  }
  return script.need("deploy_" + name_from_words(model.records[entry.creation.type.id].name), entry.span).name;
}

/// Gives the unit this name, unless its line gave it one. Tells which it has.
Node name_unit(const check::Model& model, Node& creation, Node name) {
  const int field = model.records[creation.type.id].name_field;
  for (const Node& entry : creation.children) {
    if (entry.is(Does::setting) && entry.id == field) {
      return entry[0];
    }
  }
  creation.children.push_back(with_id(field, make_node(Does::setting, {}, creation.span, name)));
  return name;
}

}  // namespace

void Exceptions::lift(const check::Model& model, const Words& name) {
  const std::string key = loose_key(name.text);
  lifts_all |= key == "all";
  lifts_points |= key == "points";
  const std::size_t before = lifted.size();
  std::vector<std::string> known{"all", "points"};
  const auto consider = [&](const check::Named& declared) {
    known.push_back(declared.name);
    if (goes_by(declared, name)) {
      lifted.push_back(declared.span);
    }
  };
  std::for_each(model.limits.begin(), model.limits.end(), consider);
  std::for_each(model.categories.begin(), model.categories.end(), consider);
  if (lifted.size() == before && key != "all" && key != "points") {
    refuse_unknown(name, "army limit", known);
  }
}

void Exceptions::ban(const check::Model& model, const Words& name) {
  const std::size_t before = banned.size();
  std::vector<std::string> known;
  for (int id = 0; id < std::ssize(model.rules); ++id) {
    const check::Rule& rule = model.rules[id];
    if (rule.can_be_bought) {
      known.push_back(rule.name);
    }
    if (rule.can_be_bought &&
        (goes_by(rule, name) || (rule.category != check::no_id && goes_by(model.categories[rule.category], name)))) {
      banned.push_back(id);
    }
  }
  if (banned.size() == before) {
    refuse_unknown(name, "option", known);
  }
}

Force read_force(check::Scope& scope, const Side& side) {
  Force force;
  std::vector<Words> lines{side.lines.front()};
  for (auto line = side.lines.begin() + 1; line != side.lines.end(); ++line) {
    scope.context.attempt([&] {
      auto placement = read_placement(scope, *line);
      lines.push_back(placement ? placement->subject : *line);
      if (placement) {
        force.placements.emplace(line->span.begin, std::move(*placement));
      }
    });
  }
  force.roster = army::read_roster(scope.context, lines, side.lines.front().span);
  const bool has_army = force.roster.army != check::no_id;
  const check::Named army = has_army ? scope.model.armies[force.roster.army] : check::Named();
  force.name = side.name.text.empty() ? army.name : plain_form(side.name.text);
  force.title = side.name.text.empty() ? army.title : plain_form(side.name.text);
  for (const army::Entry& entry : force.roster.entries) {
    const auto placement = force.placements.find(entry.span.begin);
    if (placement == force.placements.end() || placement->second.size) {
      scope.context.diagnostics.report(messages::scenario_needs_place, entry.span, {"at 60cm 15cm, facing 0"});
    }
  }
  return force;
}

void require_legal(check::Context& context, const Force& force, const Exceptions& exceptions, const Limits& limits) {
  for (const army::Entry& entry : force.roster.entries) {
    for (const Node& carry : entry.creation.children) {
      if (carry.is(Does::carry) && std::count(exceptions.banned.begin(), exceptions.banned.end(), carry.id) > 0) {
        context.diagnostics.report(messages::scenario_option_banned, carry.span, {context.model.rules[carry.id].title});
      }
    }
  }
  const auto verdict = exceptions.lifts_all ? std::nullopt : army::judge(force.roster, context, limits);
  for (const Diagnostic& problem : verdict ? verdict->problems : std::vector<Diagnostic>()) {
    const bool is_lifted =
        problem.related.empty()
            ? exceptions.lifts_points && problem.code == messages::list_overspent.code
            : std::count(exceptions.lifted.begin(), exceptions.lifted.end(), problem.related[0].span) > 0;
    if (!is_lifted) {
      context.diagnostics.add(problem);
    }
  }
}

void deploy(Script& script, const Force& force, int side) {
  check::Context& context = script.scope().context;
  const check::Model& model = context.model;
  std::map<int, std::int64_t> in_all;
  std::map<int, std::int64_t> so_far;
  for (const army::Entry& entry : force.roster.entries) {
    in_all[entry.creation.id] += entry.count;
  }
  for (const army::Entry& entry : force.roster.entries) {
    const Span span = entry.span;
    const int row = entry.creation.id;
    const Placement& placement = force.placements.at(span.begin);
    const std::string statements = "let piece = " + deployer_for(script, model, entry) + deployment;
    for (std::int64_t number = 1; number <= entry.count; ++number) {
      const std::string suffix = in_all[row] > 1 ? " #" + std::to_string(++so_far[row]) : "";
      Node unit = entry.creation;
      Node title = name_unit(model, unit, context.text(force.title + " " + model.units[row].title + suffix, span));
      script.add(statements,
                 {{"unit", std::move(unit)},
                  {"player", player_of(context, side, span)},
                  {"group", literal(Is::integer, span, static_cast<std::int64_t>(entry.group))},
                  {"title", std::move(title)},
                  {"kind", context.text(model.units[row].title, span)},
                  {"x", placement.place.first},
                  {"y", placement.place.second},
                  {"facing", placement.facing.value_or(literal(Is::integer, span, side == 0 ? 0 : half_turn))},
                  {"number", literal(Is::integer, span, number)},
                  {"count", literal(Is::integer, span, entry.count)}},
                 span);
    }
  }
}

Node player_of(check::Context& context, int side, Span span) {
  return literal(check::Type(Is::choice, context.resolve({"Player", span}, check::Names::enumeration)), span, side);
}

}  // namespace drillbook::scenario
