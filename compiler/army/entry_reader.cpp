#include "compiler/army/entry_reader.h"

#include <algorithm>

#include "compiler/army/messages.h"
#include "compiler/check/cells.h"
#include "compiler/check/expressions.h"
#include "compiler/syntax/loose_key.h"
#include "compiler/syntax/parse.h"

namespace drillbook::army {
namespace {

using check::Does;
using check::no_id;
using check::Node;

// A printed name may itself hold commas.
constexpr std::size_t most_parts_in_a_name = 4;
constexpr std::size_t most_parts_in_a_line = 200;

/// An id hides any printed name that is spelt like it. One with signs, such as `Sword+`, is also filed with those.
void add_to_index(std::map<std::string, std::vector<int>>& index,
                  const std::vector<std::pair<std::string, int>>& titles,
                  const std::vector<std::pair<std::string, int>>& ids) {
  for (const auto& [title, id] : titles) {
    index[loose_key(title)].push_back(id);
    if (const std::string signs = signs_in(title); !signs.empty()) {
      index[loose_key(title) + signs].push_back(id);
    }
  }
  for (const auto& entry : ids) {
    index.erase(loose_key(entry.first));
  }
  for (const auto& [name, id] : ids) {
    index[loose_key(name)].push_back(id);
  }
  index.erase("");
}

/// `name(more)` as its two halves.
std::optional<std::pair<Words, Words>> split_brackets(const Words& words) {
  const std::size_t open = words.text.rfind('(');
  if (open == std::string_view::npos || !words.text.ends_with(')')) {
    return std::nullopt;
  }
  return std::pair(words.within(words.text.substr(0, open)), words.within(words.text.substr(open)));
}

/// Offers the first parts, joined, to `accept`, longest first, and drops those that it takes.
bool take_longest(std::vector<Words>& parts, const std::function<bool(const Words&)>& accept) {
  for (auto count = static_cast<std::ptrdiff_t>(std::min(parts.size(), most_parts_in_a_name)); count > 0; --count) {
    if (accept(parts.front().through(parts[count - 1]))) {
      parts.erase(parts.begin(), parts.begin() + count);
      return true;
    }
  }
  return false;
}

bool has_member(const check::Model& model, const check::Type& type, const Words& words) {
  if (!type.is(check::Is::choice)) {
    return false;
  }
  const auto& members = model.enums[type.id].members;
  return std::any_of(members.begin(), members.end(), [&](const check::Named& member) {
    return check::spells(words.text, member.name) || check::spells(words.text, member.title);
  });
}

/// In a game with points a list may not change what the row prints, nor any number that the points ignore.
bool is_fixed(const check::Context& context, const check::Unit& unit, int field) {
  const check::Model& model = context.model;
  const check::Field& changed = model.fields[field];
  const int points = model.find_field(model.records[unit.record].fields, "points");
  if (points == no_id || changed.name == "name") {
    return false;
  }
  const auto sets_it = [&](const Node& entry) { return entry.is(Does::setting) && entry.id == field; };
  const int stat = model.fields[points].stat;
  const bool is_priced = stat != no_id && context.dependencies.reaches(model.routines[stat].vertex, changed.vertex);
  return field == points || std::any_of(unit.entries.begin(), unit.entries.end(), sets_it) ||
         !(is_priced || changed.type.is(check::Is::choice));
}

}  // namespace

EntryReader::EntryReader(check::Context& context, int army)
    : context_(context),
      model_(context.model),
      scope_(context, context.dependencies.add("", {}), "an army list"),
      army_(army) {
  scope_.is_army_list = true;
  std::vector<std::pair<std::string, int>> titles;
  std::vector<std::pair<std::string, int>> ids;
  for (int id = 0; id < std::ssize(model_.units); ++id) {
    const check::Unit& unit = model_.units[id];
    if (unit.army == army || unit.army == no_id) {
      titles.insert(titles.end(), {{unit.title, id}, {unit.name, id}});
      ids.emplace_back(unit.id, id);
    }
  }
  add_to_index(units_, titles, ids);
  titles.clear();
  ids.clear();
  for (int id = 0; id < std::ssize(model_.rules); ++id) {
    if (model_.rules[id].record != no_id) {
      titles.emplace_back(model_.rules[id].title, id);
      ids.emplace_back(model_.rules[id].name, id);
    }
  }
  add_to_index(rules_, titles, ids);
}

Entry EntryReader::read(const Words& line) {
  Entry entry{line.span};
  std::vector<Words> parts = parts_of(line);
  if (parts.size() > most_parts_in_a_line) {
    check::refuse(messages::list_too_long, line.span, {std::to_string(most_parts_in_a_line), "options on one line"});
  }
  if (parts.empty()) {
    check::refuse(messages::list_line_empty, line.span);
  }
  const int row = take_unit(parts, entry);
  const check::Unit& unit = model_.units[row];
  entry.title = unit.title;
  check::Arguments rules;
  std::vector<Node> settings;
  while (!parts.empty()) {
    const bool is_rule = take_longest(parts, [&](const Words& words) {
      const auto rule = read_rule(words, unit.record);
      if (rule) {
        rules.push_back({{}, *rule});
        entry.title += ", " + plain_form(words.text);
      }
      return rule.has_value();
    });
    if (!is_rule) {
      const Node& setting = settings.emplace_back(read_setting(parts.front(), unit));
      if (std::count_if(settings.begin(), settings.end(), [&](const Node& each) { return each.id == setting.id; }) >
          1) {
        check::refuse(messages::list_sets_twice, setting.span, {model_.fields[setting.id].name});
      }
      entry.title += ", " + plain_form(parts.front().text);
      parts.erase(parts.begin());
    }
  }
  entry.creation = check::check_creation(scope_, unit.record, row, rules, line.span);
  entry.creation.children.insert(entry.creation.children.end(), settings.begin(), settings.end());
  return entry;
}

std::optional<int> EntryReader::find(const Index& index, const Words& words) const {
  const std::string key = loose_key(words.text);
  const auto with_signs = index.find(key + signs_in(words.text));
  const auto found = with_signs != index.end() && with_signs->second.size() == 1 ? with_signs : index.find(key);
  if (found == index.end()) {
    return std::nullopt;
  }
  const std::set<int> ids(found->second.begin(), found->second.end());
  if (ids.size() > 1) {
    std::vector<std::string> names;
    names.reserve(ids.size());
    for (const int id : ids) {
      names.push_back(&index == &units_ ? model_.units[id].id : model_.rules[id].name);
    }
    check::refuse(messages::list_name_unclear, words.span, {std::string(words.text), check::listed(names, "or")});
  }
  // `sword, shield` are two options, even if a third is called "Sword (Shield)".
  const int named = *ids.begin();
  const std::string& title = &index == &units_ ? model_.units[named].title : model_.rules[named].title;
  const std::vector<Words> parts = parts_of(words);
  const auto is_option = [&](const Words& part) { return rules_.contains(loose_key(part.text)); };
  const bool is_several = parts.size() > 1 && title.find_first_of(",;") == std::string::npos &&
                          index.contains(loose_key(parts[0].text)) &&
                          std::all_of(parts.begin() + 1, parts.end(), is_option);
  return is_several ? std::nullopt : std::optional(named);
}

int EntryReader::take_unit(std::vector<Words>& parts, Entry& entry) const {
  std::optional<int> row;
  const auto names_unit = [&](const Words& words) { return (row = find(units_, words)).has_value(); };
  const bool is_named_whole = names_unit(parts.front());
  // The count stands beside the unit's name, or at the end of the line.
  bool is_counted = false;
  for (Words* part : {&parts.front(), &parts.back()}) {
    const bool is_a_name = part == &parts.front() ? is_named_whole : rules_.contains(loose_key(part->text));
    const auto counted = is_a_name ? std::nullopt : take_count(*part);
    if (counted && !is_counted) {
      std::tie(entry.count, *part) = std::pair(counted->count, counted->rest);
      is_counted = true;
    }
  }
  if (const auto counted = take_number(parts.front()); counted && !is_counted && !is_named_whole) {
    std::tie(entry.count, parts.front()) = std::pair(counted->count, counted->rest);
  }
  std::erase_if(parts, [](const Words& part) { return part.text.empty(); });
  if (parts.empty() || entry.count == 0) {
    check::refuse(messages::list_line_empty, entry.span);
  }
  if (take_longest(parts, names_unit)) {
    return *row;
  }
  const auto halves = split_brackets(parts.front());
  if (!halves || !names_unit(halves->first)) {
    refuse_unit(parts.front());
  }
  const std::vector<Words> options =
      parts_of(halves->second.within(halves->second.text.substr(1, halves->second.text.size() - 2)));
  parts.insert(parts.erase(parts.begin()), options.begin(), options.end());
  return *row;
}

void EntryReader::refuse_unit(const Words& name) const {
  const std::string key = loose_key(name.text);
  std::vector<std::string> known;
  std::vector<std::string> ids;
  for (const check::Unit& unit : model_.units) {
    if (unit.army == army_ || unit.army == no_id) {
      known.push_back(unit.title);
      ids.push_back(unit.id);
    } else if (loose_key(unit.title) == key || loose_key(unit.id) == key) {
      check::refuse(messages::list_unit_of_another_army, name.span,
                    {std::string(name.text), model_.armies[unit.army].title});
    }
  }
  check::refuse(make_diagnostic(messages::list_unknown_unit, name.span, {std::string(name.text), check::listed(ids)})
                    .suggest(name.text, known));
}

std::optional<ast::Expr> EntryReader::read_rule(const Words& words, int record) const {
  std::optional<int> rule = find(rules_, words);
  // `Pike(2)` is two pikes, even if another option is called "Pike 2".
  auto halves = rule && model_.rules[*rule].title.ends_with(')') ? std::nullopt : split_brackets(words);
  if (halves) {
    const std::optional<int> counted = find(rules_, halves->first);
    if (!rule || (counted && !model_.rules[*counted].parameters.empty())) {
      rule = counted;
    } else {
      halves.reset();
    }
  }
  if (!rule || model_.rules[*rule].record != record) {
    return std::nullopt;
  }
  auto name =
      std::make_shared<const ast::Expression>(ast::Expression{ast::Reference{model_.rules[*rule].name}, words.span});
  if (!halves) {
    return name;
  }
  auto arguments = parse_arguments(context_.sources, halves->second.span, context_.diagnostics);
  if (!arguments) {
    check::refuse_quietly();
  }
  return std::make_shared<const ast::Expression>(ast::Expression{ast::Call{name, std::move(*arguments)}, words.span});
}

Node EntryReader::read_setting(const Words& words, const check::Unit& unit) {
  const std::size_t colon = words.text.find(':');
  const bool is_labelled = colon != std::string_view::npos;
  const Words value = words.within(words.text.substr(colon + 1));
  std::vector<int> fields;
  std::vector<std::string> spellings;
  for (const int field : model_.records[unit.record].fields) {
    const check::Field& each = model_.fields[field];
    if (is_labelled ? loose_key(words.text.substr(0, colon)) == loose_key(each.name)
                    : has_member(model_, each.type.present(), value) && !is_fixed(context_, unit, field)) {
      fields.push_back(field);
      spellings.push_back(each.name + ": " + std::string(value.text));
    }
  }
  if (fields.empty()) {
    refuse_option(words, unit);
  }
  if (fields.size() > 1 && !is_labelled) {
    check::refuse(messages::list_name_unclear, words.span, {std::string(words.text), check::listed(spellings, "or")});
  }
  const int field = fields.front();
  if (is_fixed(context_, unit, field)) {
    check::refuse(messages::list_sets_printed_stat, words.span, {model_.fields[field].name, unit.title});
  }
  return with_id(field,
                 make_node(Does::setting, {}, words.span,
                           check::read_cell(scope_, {plain_form(value.text), value.span}, model_.fields[field].type)));
}

void EntryReader::refuse_option(const Words& words, const check::Unit& unit) const {
  std::vector<std::string> known;
  for (const check::Rule& rule : model_.rules) {
    if (rule.record == unit.record && rule.can_be_bought) {
      known.insert(known.end(), {rule.title, check::spaced(rule.name)});
    }
  }
  for (const int field : model_.records[unit.record].fields) {
    const check::Type& type = model_.fields[field].type.present();
    if (type.is(check::Is::choice) && !is_fixed(context_, unit, field)) {
      for (const check::Named& member : model_.enums[type.id].members) {
        known.push_back(check::spaced(member.name));
      }
    }
  }
  check::refuse(make_diagnostic(messages::list_unknown_option, words.span, {std::string(words.text), unit.title})
                    .suggest(words.text, known));
}

}  // namespace drillbook::army
