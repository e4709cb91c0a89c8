#include "tools/lsp/choices.h"

#include <map>
#include <optional>

#include "compiler/check/expressions.h"
#include "compiler/link/locate.h"
#include "tools/ask/library.h"

namespace drillbook::lsp {
namespace {

using check::Is;
using check::Names;
using check::no_id;
using Runs = check::Routine::Kind;

Things keywords(const std::vector<std::string>& words) { return plain_things(Thing::Kind::keyword, words); }

int record_of(const check::Type& type) {
  return type.present().is(Is::unit) || type.present().is(Is::record) ? type.present().id : no_id;
}

int own_record(const Site& site) {
  return site.scope.self == no_id ? no_id : record_of(site.context.model.locals[site.scope.self].type);
}

/// The type of the unit or record that the innermost brackets make or amend.
int record_being_set(const Site& site) {
  if (site.depth() == 1 && site.words()[0].is({"amend"}) && site.words()[*site.opener()].is({"{"})) {
    return site.holds_effects() || site.words()[1].is({"type"}) ? no_id : own_record(site);
  }
  const check::Symbol* made = site.opener() && site.words()[*site.opener()].is({"("}) && !site.is_in_parameters()
                                  ? site.symbol_before(*site.opener())
                                  : nullptr;
  if (made != nullptr && made->kind == Names::unit) {
    return site.context.model.units[made->id].record;
  }
  return made != nullptr && made->kind == Names::record ? made->id : no_id;
}

Things type_choices(const Site& site) {
  Things things = declared_things(site.context, {Names::record, Names::enumeration});
  things += keywords({"int", "ratio", "bool", "distance", "text", "pool", "digits"});
  return things;
}

/// The names that a word such as `value` or `rule` may be followed by in a variant.
std::optional<Things> declared_by(const check::Context& context, const Word& keyword) {
  static const std::map<std::string_view, Runs> routines{{"value", Runs::value},     {"procedure", Runs::procedure},
                                                         {"fight", Runs::procedure}, {"roll", Runs::roll},
                                                         {"table", Runs::table},     {"decision", Runs::decision}};
  static const std::map<std::string_view, Names> others{
      {"enum", Names::enumeration}, {"type", Names::record},   {"every", Names::record},      {"units", Names::record},
      {"measure", Names::measure},  {"die", Names::die},       {"period", Names::period},     {"state", Names::state},
      {"army", Names::army},        {"unit", Names::unit},     {"rule", Names::rule},         {"option", Names::rule},
      {"profile", Names::rule},     {"modifier", Names::rule}, {"category", Names::category}, {"limit", Names::limit}};
  if (routines.contains(keyword.text)) {
    return routine_things(context, {routines.at(keyword.text)});
  }
  return others.contains(keyword.text) ? std::optional(declared_things(context, {others.at(keyword.text)}))
                                       : std::nullopt;
}

/// Among the first words of a declaration.
std::optional<Things> opening_choices(const Site& site) {
  const Words& words = site.words();
  const check::Context& context = site.context;
  if (words.size() == 0 || (words.size() == 1 && words[0].is({"replace"}))) {
    return keywords(declaring_words());
  }
  if (words.size() == 1 && words[0].is({"import"})) {
    return plain_things(Thing::Kind::file, link::names_in({ask::stdlib_folder()}), "a library");
  }
  if (words[0].is({"ruleset"})) {
    return words.back().is({"extends"})
               ? plain_things(Thing::Kind::file, link::names_in(ask::ruleset_folders()), "a ruleset")
               : keywords({"version", "extends"});
  }
  if (words.size() == 1 && words[0].is({"amend"})) {
    Things things = declared_things(context, {Names::unit, Names::army, Names::record});
    things += keywords({"type", "enum", "table", "rule", "option", "profile", "modifier", "decision", "every", "unit"});
    return things;
  }
  if (words.size() == 1 && words[0].is({"remove"})) {
    Things things = global_things(context);
    things += keywords({"question", "questions", "example", "examples"});
    return things;
  }
  if (words.size() == 1 || (words.size() == 2 && words[0].is({"amend", "remove"}))) {
    return declared_by(context, words.back());
  }
  if (site.depth() == 0 && words[0].is({"units", "limit"}) && words.back().is({"for", ","})) {
    return declared_things(context, {Names::army});
  }
  return std::nullopt;
}

Things role_choices(const Site& site) {
  const check::Model& model = site.context.model;
  Things things;
  for (const Thing& routine : declared_things(site.context, {Names::routine})) {
    for (const check::Parameter& parameter : model.routines[routine.id].parameters) {
      if (record_of(model.locals[parameter.local].type) == own_record(site)) {
        things += plain_things(Thing::Kind::other, {model.locals[parameter.local].name}, "a role");
      }
    }
  }
  return things;
}

/// After a word that only one kind of name can follow.
std::optional<Things> forced_choices(Site& site) {
  const Words& words = site.words();
  const check::Context& context = site.context;
  const Word& last = words.back();
  const bool is_heading = site.depth() == 0 && words[0].is({"rule", "option", "profile", "category"});
  const bool declares_type =
      site.is_in_parameters() || words.back(3).is({"let", "var", "state"}) ||
      (site.depth() == 1 && (words[0].is({"type"}) || (words[0].is({"amend"}) && words[1].is({"type"}))));
  if (words.back(2).is({"."}) && last.is_name()) {
    return std::nullopt;
  }
  if (last.is({"has", "gains", "loses"}) || (last.is({"with"}) && words[0].is({"limit"}))) {
    const int tested = record_of(site.type_before(words.size() - 1));
    Things things = carried_things(context, tested != no_id || last.is({"has"}) ? tested : own_record(site));
    things += last.is({"has", "with"}) ? declared_things(context, {Names::category}) : Things{};
    return things;
  }
  if (last.is({"->"}) || (last.is({":"}) && declares_type) ||
      (last.is({"["}) && words.back(2).is({":", "->"}) && record_being_set(site) == no_id && site.depth() <= 2)) {
    return type_choices(site);
  }
  if (last.is({"is"})) {
    return declared_things(context, {Names::unit, Names::army});
  }
  if (last.is({"overrides"}) || (last.is({"as"}) && words[0].is({"amend"}) && site.depth() == 0)) {
    return declared_things(context, {Names::rule});
  }
  if (last.is({"as"}) && site.holds_effects()) {
    return role_choices(site);
  }
  if (last.is({"before", "after"}) && site.holds_effects()) {
    return routine_things(context, {Runs::procedure, Runs::roll, Runs::decision});
  }
  if (last.is({"of"}) && site.holds_effects()) {
    return routine_things(context, {Runs::roll});
  }
  if (last.is({"reroll"})) {
    return keywords({"all", "failures", "successes", "up to"});
  }
  if (last.is({"rounded"})) {
    return keywords({"up", "down", "nearest"});
  }
  if (last.is({"the", "end", "contains"}) || words.back(2).is({"once", "resets"})) {
    return declared_things(context, {Names::period});
  }
  if (is_heading && last.is({"for", "in"})) {
    return declared_things(context, {last.is({"for"}) ? Names::record : Names::category});
  }
  return std::nullopt;
}

/// What a comparison, an assignment or a label wants.
check::Type wanted_type(Site& site) {
  const Words& words = site.words();
  if (words.back().is({"==", "!=", "<", "<=", ">", ">=", "="})) {
    const check::Symbol* left = site.symbol_before(words.size() - 1);
    return left != nullptr && left->kind == Names::enumeration ? check::Type(Is::choice, left->id)
                                                               : site.type_before(words.size() - 1);
  }
  for (const Thing& label : words.back().is({":"}) ? labels_at(site) : Things{}) {
    if (label.name == words.back(2).text) {
      const check::Model& model = site.context.model;
      return label.kind == Thing::Kind::field ? model.fields[label.id].type : model.locals[label.id].type;
    }
  }
  return {};
}

Things value_choices(Site& site) {
  const check::Model& model = site.context.model;
  Things things = member_things(model, wanted_type(site));
  for (auto local = site.scope.names.rbegin(); local != site.scope.names.rend(); ++local) {
    things.push_back(local_thing(model, local->second));
  }
  if (site.scope.rule != no_id) {
    things += field_things(model, model.rules[site.scope.rule].fields);
  }
  if (own_record(site) != no_id) {
    things += field_things(model, model.records[own_record(site)].fields);
  }
  things += global_things(site.context);
  things += plain_things(Thing::Kind::built_in, check::builtin_names(), "a built-in function");
  things += keywords({"if", "not", "true", "false", "none"});
  return things;
}

Things line_keywords(const Site& site) {
  if (site.words()[0].is({"type"}) || (site.words()[0].is({"amend"}) && site.words()[1].is({"type"}))) {
    return keywords({"state"});
  }
  if (site.holds_effects() && site.depth() == 1 && !site.words()[0].is({"before", "after"})) {
    return keywords({"text", "state", "as", "for anyone", "before", "after", "once per", "may", "reroll", "lasting",
                     "gains", "costs", "only if"});
  }
  Things things = keywords({"let", "var", "for", "while", "break", "return", "require", "say", "end"});
  things += site.words()[0].is({"example"}) ? keywords({"dice", "expect"}) : Things{};
  return things;
}

Things continuing_keywords(const Site& site) {
  const Word& keyword = site.words()[0];
  Things things = keywords({"and", "or", "has", "is", "in", "mod", "then", "else", "where", "gains", "loses"});
  things += site.holds_effects()       ? keywords({"for", "when", "at least", "at most", "finally", "overrides",
                                                   "prefer when", "costs", "only if", "of", "by", "again"})
            : keyword.is({"roll"})     ? keywords({"needing", "scoring", "rounded"})
            : keyword.is({"decision"}) ? keywords({"by", "from", "prefer", "when", "lowest", "highest"})
            : keyword.is({"limit"})    ? keywords({"for", "per", "with", "points", "when"})
                                       : keywords({"rounded", "multiplied first", "resets each", "lasting the"});
  return things;
}

}  // namespace

Things labels_at(Site& site) {
  const check::Model& model = site.context.model;
  Things things;
  const bool is_call = site.opener() && site.words()[*site.opener()].is({"("}) && !site.is_in_parameters();
  const check::Symbol* callee = is_call ? site.symbol_before(*site.opener()) : nullptr;
  if (const int record = record_being_set(site); record != no_id) {
    things = field_things(model, model.records[record].fields);
  } else if (callee != nullptr && callee->kind == Names::rule) {
    things = field_things(model, model.rules[callee->id].parameters);
  } else if (callee != nullptr && callee->kind == Names::routine) {
    for (const check::Parameter& parameter : model.routines[callee->id].parameters) {
      things.push_back(local_thing(model, parameter.local));
    }
  }
  for (Thing& thing : things) {
    thing.is_label = true;
  }
  return things;
}

Things choices_at(Site& site) {
  if (site.within() != Lead::Within::code) {
    return site.within() == Lead::Within::row ? choices_in_cell(site) : Things{};
  }
  const Word& last = site.words().back();
  if (last.is({"."})) {
    return choices_after_dot(site);
  }
  if (std::optional<Things> opening = opening_choices(site)) {
    return *opening;
  }
  if (std::optional<Things> forced = forced_choices(site)) {
    return *forced;
  }
  const bool starts_item = last.is({"(", "{", ",", "\n"});
  if (const int record = record_being_set(site); starts_item && record != no_id) {
    Things things = labels_at(site);
    things +=
        site.words()[*site.opener()].is({"{"}) ? keywords({"gains", "loses"}) : carried_things(site.context, record);
    // A plain record also takes its fields in order.
    things += site.context.model.records[record].is_unit ? Things{} : value_choices(site);
    return things;
  }
  // A name may also be a keyword that a value follows, as `expect` and `needing` are.
  const bool follows_value = last.closes() || last.sort == Word::Sort::literal || site.words().back(2).is({"."});
  Things things = follows_value ? continuing_keywords(site) : Things{};
  things += value_choices(site);
  things += last.is_name() ? continuing_keywords(site) : last.is({"{", "\n"}) ? line_keywords(site) : Things{};
  things += starts_item ? labels_at(site) : Things{};
  return things;
}

}  // namespace drillbook::lsp
