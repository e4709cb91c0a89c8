#include "compiler/scenario/scenario.h"

#include <set>

#include "compiler/link/locate.h"
#include "compiler/scenario/messages.h"
#include "compiler/source/read_file.h"
#include "compiler/source/spelling.h"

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
  const std::size_t end = std::min(key.text.find(' '), key.text.size());
  return army::key_of(key.text.substr(0, end)) == "side" ? std::optional(key.within(key.text.substr(end)))
                                                         : std::nullopt;
}

void add_variants(Scenario& scenario, const Words& value, const Sources& sources) {
  for (const Words& variant : army::parts_of(value)) {
    const std::string text(variant.text);
    scenario.variants.push_back(link::looks_like_path(text) ? link::path_beside(sources, variant.span, text).string()
                                                            : text);
  }
}

}  // namespace

std::optional<Scenario> read_scenario(const std::string& name, const std::vector<link::Layer>& layers, Sources& sources,
                                      Diagnostics& diagnostics) {
  const auto path = locate(name, layers, diagnostics);
  const auto file = path ? read_file(*path, {}, sources, diagnostics) : std::nullopt;
  if (!file) {
    return std::nullopt;
  }
  const std::vector<Words> lines = army::lines_of(sources, *file);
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
    } else if (army::key_of(setting.key.text) == "with") {
      add_variants(scenario, setting.value, sources);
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
