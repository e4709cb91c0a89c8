#include "compiler/army/roster.h"

#include "compiler/army/entry_reader.h"
#include "compiler/army/messages.h"

namespace drillbook::army {
namespace {

constexpr std::int64_t most_units = 10'000;
constexpr std::size_t most_unreadable_lines = 50;

int find_army(const check::Model& model, const Words& name) {
  const std::string key = key_of(name.text);
  for (int id = 0; id < std::ssize(model.armies); ++id) {
    for (const std::string& known : {key_of(model.armies[id].name), key_of(model.armies[id].title)}) {
      if (key == known || key == known + "army") {
        return id;
      }
    }
  }
  return check::no_id;
}

/// False if the line is no heading, which is fine where the ruleset has one army at most.
bool read_heading(const check::Model& model, const Words& line, Roster& roster) {
  const auto bare = take_points(line, true);
  const auto points = bare && find_army(model, line) == check::no_id && find_army(model, bare->rest) != check::no_id
                          ? bare
                          : take_points(line, false);
  const Words name = points ? points->rest : line;
  roster.heading = line.span;
  roster.points_limit = points ? std::optional(points->count) : std::nullopt;
  roster.army = find_army(model, name);
  if (roster.army != check::no_id) {
    return true;
  }
  if (model.armies.empty() || (model.armies.size() == 1 && (!points || key_of(name.text).empty()))) {
    roster.army = model.armies.empty() ? check::no_id : 0;
    return points || line.text.empty();
  }
  std::vector<std::string> titles;
  titles.reserve(model.armies.size());
  for (const check::Named& army : model.armies) {
    titles.push_back(army.title);
  }
  check::refuse(make_diagnostic(messages::list_needs_army, line.span, {check::listed(titles, "or"), titles.back()})
                    .suggest(name.text.substr(0, name.text.find(',')), titles));
}

/// `First Brigade:` or `Brigade: Iron Brigade`, where a limit counts in each brigade.
std::optional<Group> read_group(const check::Model& model, const Words& line) {
  if (line.text.ends_with(':')) {
    return Group{std::string(line.within(line.text.substr(0, line.text.size() - 1)).text), line.span};
  }
  const std::size_t colon = line.text.find(':');
  for (const check::Limit& limit : model.limits) {
    if (!limit.in_each.empty() && key_of(line.text.substr(0, colon)) == key_of(limit.in_each)) {
      return Group{std::string(line.within(line.text.substr(colon + 1)).text), line.span};
    }
  }
  return std::nullopt;
}

void require_units_in_groups(const Roster& roster, Diagnostics& diagnostics) {
  std::vector<bool> has_units(roster.groups.size());
  for (const Entry& entry : roster.entries) {
    has_units[entry.group] = true;
  }
  for (std::size_t group = 1; group < roster.groups.size(); ++group) {
    if (!has_units[group]) {
      diagnostics.report(messages::list_group_empty, roster.groups[group].span, {roster.groups[group].title});
    }
  }
}

}  // namespace

Roster read_roster(check::Context& context, const std::vector<Words>& lines, Span start) {
  Roster roster{start};
  const std::size_t earlier_errors = context.diagnostics.error_count();
  context.attempt([&] {
    if (lines.empty()) {
      check::refuse(messages::list_is_empty, roster.heading);
    }
    const bool has_heading = read_heading(context.model, lines.front(), roster);
    roster.groups.push_back({"", roster.heading});
    EntryReader reader(context, roster.army);
    std::int64_t units = 0;
    for (std::size_t i = has_heading ? 1 : 0;
         i < lines.size() && context.diagnostics.error_count() < earlier_errors + most_unreadable_lines; ++i) {
      if (auto group = read_group(context.model, lines[i])) {
        roster.groups.push_back(std::move(*group));
      } else if (context.attempt([&] { roster.entries.push_back(reader.read(lines[i])); })) {
        roster.entries.back().group = roster.groups.size() - 1;
        units += std::min(roster.entries.back().count, most_units + 1);
      }
      if (units + std::ssize(roster.groups) > most_units) {
        check::refuse(messages::list_too_long, lines[i].span, {std::to_string(most_units), "units"});
      }
    }
  });
  if (context.diagnostics.error_count() == earlier_errors) {
    require_units_in_groups(roster, context.diagnostics);
  }
  return roster;
}

}  // namespace drillbook::army
