#include "tools/lsp/answers.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "tools/format/format.h"
#include "tools/lsp/choices.h"
#include "tools/lsp/hover.h"
#include "tools/lsp/meaning.h"

namespace drillbook::lsp {
namespace {

Json location_json(const Workspace& workspace, const Sources& sources, Span span) {
  return {{"uri", workspace.uri_for(sources.name(span))}, {"range", range_json(sources, span)}};
}

/// The protocol's CompletionItemKind.
int completion_kind(Thing::Kind kind) {
  switch (kind) {
    case Thing::Kind::keyword: return 14;
    case Thing::Kind::file: return 9;
    case Thing::Kind::built_in: return 2;
    case Thing::Kind::local: return 6;
    case Thing::Kind::field: return 5;
    case Thing::Kind::member: return 20;
    case Thing::Kind::routine: return 3;
    case Thing::Kind::rule: return 8;
    case Thing::Kind::unit: return 22;
    case Thing::Kind::type: return 7;
    case Thing::Kind::other: break;
  }
  return 21;
}

Json diagnostic_json(const Workspace& workspace, const Sources& sources, const Diagnostic& diagnostic) {
  Json related = Json::array();
  for (const Related& place : diagnostic.related) {
    if (place.span.file != 0) {
      related.push_back(
          {{"location", location_json(workspace, sources, place.span)}, {"message", printable(place.text)}});
    }
  }
  return {{"range", range_json(sources, diagnostic.span)},
          {"severity", diagnostic.severity == Severity::warning ? 2 : 1},
          {"code", diagnostic.code},
          {"source", "drillbook"},
          {"message", printable(diagnostic.text) + (diagnostic.help.empty() ? "" : "\n" + printable(diagnostic.help))},
          {"relatedInformation", related}};
}

}  // namespace

Json range_json(const Sources& sources, Span span) {
  const auto point = [&](std::uint32_t offset) {
    const Point at = point_of(sources, span.file, offset);
    return Json{{"line", at.line}, {"character", at.character}};
  };
  return {{"start", point(span.begin)}, {"end", point(std::max(span.begin, span.end))}};
}

Json answer_hover(const Workspace& workspace, const Document& document, Point point) {
  Analysis& analysis = *document.project->usable;
  const auto meaning = meaning_at(analysis, present_text(document), offset_of(document.text, point));
  if (!meaning) {
    return nullptr;
  }
  return {{"contents", {{"kind", "markdown"}, {"value", hover_text(meaning->thing, analysis, workspace)}}},
          {"range", range_json(analysis.sources, meaning->written)}};
}

Json answer_definition(const Workspace& workspace, const Document& document, Point point) {
  Analysis& analysis = *document.project->usable;
  const Span file = present_text(document);
  const std::uint32_t offset = offset_of(document.text, point);
  if (const auto path = file_named_at(analysis.sources, file, offset)) {
    return {{"uri", workspace.uri_for(*path)}, {"range", range_json(analysis.sources, {})}};
  }
  const auto meaning = meaning_at(analysis, file, offset);
  return meaning && meaning->thing.span.file != 0 ? location_json(workspace, analysis.sources, meaning->thing.span)
                                                  : Json();
}

Json answer_completion(const Workspace& /*workspace*/, const Document& document, Point point) {
  Site site(*document.project->usable, present_text(document), offset_of(document.text, point));
  Json items = Json::array();
  std::set<std::string> offered;
  for (const Thing& thing : choices_at(site)) {
    if (!offered.insert(thing.name).second) {
      continue;
    }
    Json& item = items.emplace_back(Json::object());
    item["label"] = thing.name;
    item["kind"] = completion_kind(thing.kind);
    item["detail"] = thing.what;
    item["sortText"] = fmt::format("{:06}", items.size());
    if (thing.is_label) {
      item["insertText"] = thing.name + ": ";
    }
  }
  return items;
}

Json answer_formatting(const Document& document) {
  Sources sources;
  Diagnostics ignored;
  const Span whole = sources.add("", document.text);
  const std::optional<std::string> tidy = format::format_file(sources, whole, ignored);
  Json edits = Json::array();
  if (tidy && *tidy != document.text) {
    edits.push_back({{"range", range_json(sources, whole)}, {"newText", *tidy}});
  }
  return edits;
}

std::map<std::string, Json> diagnostics_by_file(const Workspace& workspace) {
  std::map<std::string, Json> files;
  // A ruleset and its variant find the same mistakes in the files that they share.
  std::set<std::string> seen;
  for (const Project* project : workspace.projects()) {
    const Sources& sources = project->latest->sources;
    for (const Diagnostic& diagnostic : project->latest->diagnostics) {
      const Span span = diagnostic.span;
      const std::string uri = workspace.uri_for(span.file == 0 ? project->top : Path(sources.name(span)));
      if (seen.insert(fmt::format("{} {} {}", uri, span.begin, diagnostic.text)).second) {
        files[uri].push_back(diagnostic_json(workspace, sources, diagnostic));
      }
    }
  }
  return files;
}

}  // namespace drillbook::lsp
