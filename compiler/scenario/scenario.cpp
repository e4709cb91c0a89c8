#include "compiler/scenario/scenario.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "compiler/link/locate.h"
#include "compiler/link/territory.h"
#include "compiler/scenario/messages.h"
#include "compiler/source/language.h"
#include "compiler/source/look_alikes.h"
#include "compiler/source/read_file.h"
#include "compiler/source/spelling.h"
#include "compiler/syntax/loose_key.h"

namespace drillbook::scenario {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view ending = ".scenario";

std::optional<fs::path> locate(const std::string& name, const std::vector<link::Layer>& layers,
                               Diagnostics& diagnostics) {
  if (link::looks_like_path(name)) {
    return name;
  }
  std::set<std::string> names;
  std::error_code ignored;
  for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
    for (const auto& entry : fs::directory_iterator(layer->file.parent_path() / "scenarios", ignored)) {
      if (entry.path().extension() == ending && entry.path().stem() == name) {
        return entry.path();
      }
      if (entry.path().extension() == ending) {
        names.insert(entry.path().stem());
      }
    }
  }
  const std::vector<std::string> known(names.begin(), names.end());
  diagnostics.report(messages::scenario_unknown, {}, {name, known.empty() ? "none" : list_in_words(known, "and")})
      .suggest(name, known);
  return std::nullopt;
}

/// The name in `Side` or `Side NAME`.
std::optional<Words> side_name(const Words& key) {
  const std::vector<std::string_view> words = army::words_in(key.text);
  const std::size_t end = words.empty() ? 0 : words.front().size();
  return loose_key(key.text.substr(0, end)) == "side" ? std::optional(key.within(key.text.substr(end))) : std::nullopt;
}

/// `folders` are where the linker will look for a name.
void add_variants(Scenario& scenario, const Words& value, const link::Territory& territory,
                  const std::vector<fs::path>& folders, const Sources& sources, Diagnostics& diagnostics) {
  for (const Words& variant : army::parts_of(value)) {
    const std::string text(variant.text);
    const bool is_path = link::looks_like_path(text);
    const fs::path place = is_path ? link::path_beside(sources, variant.span, text) : fs::path(text);
    // The linker takes a name that it cannot find as a path in the working folder.
    std::error_code ignored;
    const bool is_name = !is_path && (link::find_named(text, folders) || !fs::exists(place, ignored));
    if (is_name || territory.admits_whole(place, variant.span, diagnostics)) {
      scenario.variants.push_back(place.string());
    }
  }
}

}  // namespace

std::optional<Scenario> read_scenario(const std::string& name, const std::vector<link::Layer>& layers,
                                      const std::vector<fs::path>& libraries, Sources& sources,
                                      Diagnostics& diagnostics) {
  const auto path = locate(name, layers, diagnostics);
  if (!path) {
    return std::nullopt;
  }
  const link::Territory territory(*path, libraries);
  const bool is_allowed = link::ending_of(*path) != ending || territory.admits_scenario(*path, diagnostics);
  const auto file = is_allowed ? read_file(*path, {}, sources, diagnostics) : std::nullopt;
  if (!file || !is_known_language(sources, *file, diagnostics)) {
    return std::nullopt;
  }
  std::vector<fs::path> variant_folders = libraries;
  for (const link::Layer& layer : layers) {
    variant_folders.push_back(layer.file.parent_path() / "variants");
  }
  const std::vector<Words> lines = army::lines_of(sources, *file);
  std::vector<Span> spans;
  std::ranges::transform(lines, std::back_inserter(spans), &Words::span);
  warn_of_look_alikes(sources, spans, *file, diagnostics);
  Scenario scenario{lines.empty() ? Words{{}, {file->file}} : lines.front()};
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const Words& line = lines[i];
    const std::size_t colon = line.text.find(':');
    const bool has_key = colon != std::string_view::npos;
    const Setting setting{line.within(line.text.substr(0, colon)), line.within(line.text.substr(colon + 1))};
    if (const auto side = has_key ? side_name(setting.key) : std::nullopt) {
      scenario.sides.push_back({*side, {setting.value}});
    } else if (!scenario.sides.empty()) {
      scenario.sides.back().lines.push_back(line);
    } else if (!has_key) {
      diagnostics.report(messages::scenario_line_unclear, line.span);
    } else if (loose_key(setting.key.text) == "with") {
      add_variants(scenario, setting.value, territory, variant_folders, sources, diagnostics);
    } else {
      scenario.settings.push_back(setting);
    }
  }
  if (scenario.sides.size() != 2) {
    diagnostics.report(messages::scenario_needs_two_sides, scenario.title.span,
                       {std::to_string(scenario.sides.size())});
  }
  return diagnostics.error_count() == 0 ? std::optional(std::move(scenario)) : std::nullopt;
}

}  // namespace drillbook::scenario
