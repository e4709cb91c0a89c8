#include "compiler/army/roster.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <limits>

#include "compiler/army/entry_reader.h"
#include "compiler/army/messages.h"
#include "compiler/source/language.h"
#include "compiler/source/look_alikes.h"
#include "compiler/syntax/loose_key.h"

namespace drillbook::army {
namespace {

constexpr std::int64_t most_units = 10'000;
constexpr std::size_t most_unreadable_lines = 50;

int find_army(const check::Model& model, const Words& name) {
  const std::string key = loose_key(name.text);
  for (int id = 0; id < std::ssize(model.armies); ++id) {
    for (const std::string& known : {loose_key(model.armies[id].name), loose_key(model.armies[id].title)}) {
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
  if (model.armies.empty() || (model.armies.size() == 1 && (!points || loose_key(name.text).empty()))) {
    roster.army = model.armies.empty() ? check::no_id : 0;
    return points || line.text.empty();
  }
  const Words first_part = name.within(name.text.substr(0, name.text.find(',')));
  if (const int army = find_army(model, first_part); army != check::no_id) {
    check::refuse(messages::list_heading_unclear, line.span, {model.armies[army].title});
  }
  std::vector<std::string> titles;
  titles.reserve(model.armies.size());
  for (const check::Named& army : model.armies) {
    titles.push_back(army.title);
  }
  check::refuse(make_diagnostic(messages::list_needs_army, line.span, {check::listed(titles, "or"), titles.back()})
                    .suggest(first_part.text, titles));
}

/// A colon may also follow a field, or stand within a unit's printed name.
bool could_be_unit(const check::Model& model, const Words& before_colon) {
  const std::string key = loose_key(before_colon.text);
  return before_colon.text.find_first_of(",;\t(") != std::string_view::npos ||
         std::any_of(model.units.begin(), model.units.end(), [&](const check::Unit& unit) {
           const std::size_t colon = unit.title.find(':');
           return colon != std::string::npos && key.ends_with(loose_key(unit.title.substr(0, colon)));
         });
}

/// `Patrol:` or `Patrol: Vanguard`. The kind's title may hold a colon of its own.
std::optional<Group> read_kind(const check::Model& model, const Kinds& kinds, const Words& line) {
  const std::string_view text = line.text;
  for (const std::size_t colon : {text.rfind(':'), text.find(':')}) {
    if (const auto kind = kinds.find(model, text.substr(0, colon))) {
      const std::string_view name = line.within(text.substr(colon + 1)).text;
      return Group{name.empty() ? kinds.member(model, *kind).title : plain_form(name), line.span, kind};
    }
  }
  return std::nullopt;
}

bool has_unit_called(const check::Model& model, int army, const Words& name) {
  const std::string key = loose_key(name.text);
  return std::any_of(model.units.begin(), model.units.end(), [&](const check::Unit& unit) {
    return (unit.army == army || unit.army == check::no_id) &&
           (key == loose_key(unit.id) || key == loose_key(unit.title));
  });
}

/// `First Brigade:` or `Brigade: Iron Brigade`, where a limit counts in each brigade.
std::optional<Group> read_group(const check::Model& model, const Roster& roster, const Words& line) {
  const Kinds& kinds = roster.kinds;
  const std::size_t colon = line.text.find(':');
  const Words word = line.within(line.text.substr(0, colon));
  const bool is_bare = line.text.ends_with(':');
  const bool is_named = std::any_of(model.limits.begin(), model.limits.end(), [&](const check::Limit& limit) {
    return !limit.in_each.empty() && loose_key(word.text) == loose_key(limit.in_each);
  });
  if (!kinds.offered.empty()) {
    const auto is_unit = [&](const check::Unit& unit) { return loose_key(unit.title) == loose_key(line.text); };
    if (colon == std::string_view::npos || (!is_bare && std::any_of(model.units.begin(), model.units.end(), is_unit))) {
      return std::nullopt;
    }
    if (auto group = read_kind(model, kinds, line)) {
      return group;
    }
    if (loose_key(word.text) != "force" && (is_bare || !could_be_unit(model, word))) {
      kinds.refuse(model, word);
    }
  }
  if (is_named && colon == std::string_view::npos && has_unit_called(model, roster.army, line)) {
    return std::nullopt;
  }
  if (is_bare) {
    return Group{plain_form(line.within(line.text.substr(0, line.text.size() - 1)).text), line.span};
  }
  return is_named || (!kinds.offered.empty() && loose_key(word.text) == "force")
             ? std::optional(Group{plain_form(line.within(line.text.substr(colon + 1)).text), line.span})
             : std::nullopt;
}

void require_units_in_groups(const Roster& roster, Diagnostics& diagnostics) {
  std::vector<bool> has_units(roster.groups.size());
  for (const Entry& entry : roster.entries) {
    has_units[entry.group] = true;
  }
  for (std::size_t group = 1; group < roster.groups.size(); ++group) {
    if (!has_units[group] && !roster.groups[group].kind) {
      diagnostics.report(messages::list_group_empty, roster.groups[group].span, {roster.groups[group].title});
    }
  }
}

}  // namespace

Roster read_roster(check::Context& context, const std::vector<Words>& lines, Span start) {
  Roster roster{start};
  const Span file{start.file, 0, std::numeric_limits<std::uint32_t>::max()};
  if (!is_known_language(context.sources, file, context.diagnostics)) {
    return roster;
  }
  std::vector<Span> spans;
  std::ranges::transform(lines, std::back_inserter(spans), &Words::span);
  warn_of_look_alikes(context.sources, spans, file, context.diagnostics);
  const std::size_t earlier_errors = context.diagnostics.error_count();
  context.attempt([&] {
    if (lines.empty()) {
      check::refuse(messages::list_is_empty, roster.heading);
    }
    const bool has_heading = read_heading(context.model, lines.front(), roster);
    roster.groups.push_back({"", roster.heading});
    roster.kinds = kinds_of(context.model, roster.army);
    EntryReader reader(context, roster.army);
    std::int64_t units = 0;
    for (std::size_t i = has_heading ? 1 : 0;
         i < lines.size() && context.diagnostics.error_count() < earlier_errors + most_unreadable_lines; ++i) {
      context.attempt([&] {
        if (auto group = read_group(context.model, roster, lines[i])) {
          roster.groups.push_back(std::move(*group));
          return;
        }
        roster.entries.push_back(reader.read(lines[i]));
        roster.entries.back().group = roster.groups.size() - 1;
        units += std::min(roster.entries.back().count, most_units + 1);
      });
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
