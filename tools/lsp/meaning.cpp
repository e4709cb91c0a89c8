#include "tools/lsp/meaning.h"

#include <algorithm>
#include <functional>

#include "compiler/link/locate.h"
#include "compiler/syntax/parse.h"
#include "tools/ask/library.h"
#include "tools/lsp/choices.h"
#include "tools/lsp/places.h"

namespace drillbook::lsp {
namespace {

std::optional<Thing> first_of(const Things& things, const std::function<bool(const Thing&)>& fits) {
  const auto found = std::ranges::find_if(things, [&](const Thing& thing) {
    return thing.kind != Thing::Kind::keyword && thing.kind != Thing::Kind::file && fits(thing);
  });
  return found == things.end() ? std::nullopt : std::optional(*found);
}

/// The thing whose declaration this name is.
std::optional<Thing> declared_at(const check::Context& context, Span name) {
  const check::Model& model = context.model;
  Things things = global_things(context);
  for (int id = 0; id < std::ssize(model.fields); ++id) {
    if (!model.fields[id].is_hidden && model.fields[id].span == name) {
      things += field_things(model, {id});
    }
  }
  for (int id = 0; id < std::ssize(model.locals); ++id) {
    if (model.locals[id].span == name && model.locals[id].name == context.sources.text(name) &&
        model.locals[id].name != "it") {
      things.push_back(local_thing(model, id));
    }
  }
  return first_of(things, [&](const Thing& thing) { return covers(thing.span, name); });
}

/// Two enums may share a member's name, and the checker has told them apart by what the place wants.
std::optional<Thing> member_checked_at(const check::Model& model, Span name, const std::string& written) {
  std::optional<Thing> member;
  const auto search = [&](const check::Node& tree) {
    check::for_each_node(tree, [&](const check::Node& node) {
      if (node.is(check::Does::literal) && node.span == name && !member) {
        member = first_of(member_things(model, node.type), [&](const Thing& each) { return each.name == written; });
      }
    });
  };
  for (const check::Routine& routine : model.routines) {
    search(routine.body);
    for (const check::Modifier& modifier : routine.modifiers) {
      search(modifier.value);
      search(modifier.guard.when.value_or(check::Node{}));
    }
    for (const check::Trigger& trigger : routine.triggers) {
      search(trigger.body);
      search(trigger.guard.when.value_or(check::Node{}));
    }
  }
  for (const auto* jobs : {&model.questions, &model.examples}) {
    for (const check::Job& job : *jobs) {
      search(job.body);
    }
  }
  return member;
}

/// A cell may give a title, or a name with spaces, in place of a name.
std::optional<Meaning> meaning_in_cell(Site& site) {
  const Sources& sources = site.context.sources;
  const Span line = sources.line(site.name);
  const std::string_view row = sources.text(line);
  const std::size_t begin = row.find_last_of("|,(/\\", site.name.begin - line.begin) + 1;
  const std::string_view item = trimmed(row.substr(begin, row.find_first_of("|,(/\\", begin) - begin));
  const Things choices = choices_in_cell(site);
  for (const Span written : {sources.span_of(item, line), site.name}) {
    const std::string name = name_from_words(sources.text(written));
    if (const auto thing = first_of(choices, [&](const Thing& each) {
          return name_from_words(each.name) == name || name_from_words(each.title) == name;
        })) {
      return Meaning{written, *thing};
    }
  }
  return std::nullopt;
}

/// In `as shooter: to_hit += 1`, the role is a parameter of what follows it.
std::optional<Thing> role_at(const Site& site, const Words& rest) {
  const check::Model& model = site.context.model;
  for (const Word& word : rest.all) {
    if (const check::Symbol* target = symbol_named(site.context, word.text, check::Names::routine)) {
      for (const check::Parameter& parameter : model.routines[target->id].parameters) {
        if (model.locals[parameter.local].name == site.context.sources.text(site.name)) {
          return local_thing(model, parameter.local);
        }
      }
    }
  }
  return std::nullopt;
}

std::optional<Thing> thing_in_code(Site& site) {
  const Sources& sources = site.context.sources;
  const std::string written(sources.text(site.name));
  const Words rest = words_of(sources, {site.name.file, site.name.end, sources.line(site.name).end});
  const Word& last = site.words().back();
  if (site.holds_effects() && (last.is({"as"}) || (last.is({"or"}) && site.words().back(3).is({"as"})))) {
    return role_at(site, rest);
  }
  const auto is_written = [&](const Thing& thing) { return thing.name == written; };
  Things choices = rest[0].is({":"}) && last.is({"(", "{", ",", "\n"}) ? labels_at(site) : Things{};
  choices += choices_at(site);
  const auto offered = std::ranges::find_if(choices, is_written);
  if (offered != choices.end() && offered->kind == Thing::Kind::keyword) {
    return std::nullopt;
  }
  if (last.is({"is"})) {  // A bare id means that id in any army.
    if (auto unit = first_of(choices, [&](const Thing& each) { return each.name.ends_with("." + written); })) {
      return unit;
    }
  }
  choices += last.is({"."}) ? Things{} : global_things(site.context);
  // What is called is never a local or a field.
  const bool is_called = rest[0].is({"("}) && rest[0].span.begin == site.name.end;
  return first_of(choices, [&](const Thing& thing) {
    return is_written(thing) && (!is_called || (thing.kind != Thing::Kind::local && thing.kind != Thing::Kind::field));
  });
}

}  // namespace

std::optional<Meaning> meaning_at(Analysis& analysis, Span file, std::uint32_t offset) {
  Site site(analysis, file, offset);
  const std::string written(analysis.sources.text(site.name));
  if (written.empty() || site.within() == Lead::Within::comment || site.within() == Lead::Within::quote) {
    return std::nullopt;
  }
  std::optional<Thing> thing = declared_at(site.context, site.name);
  if (!thing && site.within() == Lead::Within::row) {
    return meaning_in_cell(site);
  }
  if (!thing && site.context.enum_members.contains(written)) {
    thing = member_checked_at(site.context.model, site.name, written);
  }
  if (!thing) {
    thing = thing_in_code(site);
  }
  return thing ? std::optional(Meaning{site.name, *thing}) : std::nullopt;
}

std::optional<Path> file_named_at(const Sources& sources, Span file, std::uint32_t offset) {
  const Span place{file.file, offset, offset};
  const Words words = words_of(sources, sources.line(place));
  for (std::size_t at = 1; at < words.size(); ++at) {
    const Word& word = words[at];
    const bool is_quoted = word.sort == Word::Sort::quoted;
    const bool is_base = words[at - 1].is({"extends"}) && words[0].is({"ruleset", "extends", "version"});
    if (!covers(word.span, place) || !(is_quoted || word.is_name()) ||
        !(is_base || (at == 1 && words[0].is({"import"})) || (is_quoted && words[at - 1].is({"from"})))) {
      continue;
    }
    std::error_code error;
    std::optional<Path> path = is_base && !is_quoted ? std::nullopt : std::optional(imported_path(sources, word));
    if (!path || !std::filesystem::exists(*path, error)) {
      const std::string name = is_quoted ? unquoted(word) : std::string(word.text);
      path = is_base ? ask::ruleset_named(name) : std::nullopt;
    }
    Diagnostics ignored;
    return path ? link::main_file(*path, {}, ignored) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace drillbook::lsp
