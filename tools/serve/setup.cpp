#include "tools/serve/setup.h"

#include <algorithm>
#include <set>
#include <string_view>

#include "compiler/check/model.h"
#include "compiler/link/locate.h"
#include "tools/ask/library.h"
#include "tools/inventory/layers.h"

namespace drillbook::serve {
namespace {

namespace fs = std::filesystem;

/// A link is passed over, since it could lead anywhere.
std::vector<fs::path> own_files(const link::Ruleset& ruleset, std::string_view subfolder, std::string_view ending) {
  std::set<fs::path> files;
  for (const link::Layer& layer : ruleset.layers) {
    const fs::path folder = link::identity_of(layer.file).parent_path() / subfolder;
    std::error_code error;
    if (layer.file.empty() || fs::is_symlink(folder, error)) {
      continue;
    }
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
      std::error_code ignored;
      if (link::ending_of(entry->path()) == ending && fs::is_regular_file(entry->symlink_status(ignored)) &&
          !entry->path().filename().string().starts_with('.')) {
        files.insert(entry->path());
      }
    }
  }
  return {files.begin(), files.end()};
}

const link::Layer& top_layer(const link::Ruleset& ruleset) { return ruleset.layers[ruleset.top]; }

}  // namespace

link::Request Setup::request() const { return ask::request_for(rules, variants); }

std::vector<Rival> rivals_of(const Setup& setup, const link::Ruleset& ruleset) {
  std::vector<Rival> rivals;
  if (!setup.variants.empty()) {
    rivals.push_back({"base", inventory::layer_title(top_layer(ruleset)), ask::request_for(setup.rules), true});
  }
  const std::set<int, std::greater<>> bases(top_layer(ruleset).bases.begin(), top_layer(ruleset).bases.end());
  for (const int base : bases) {
    const link::Layer& layer = ruleset.layers[base];
    rivals.push_back({"base " + layer.name, inventory::layer_title(layer),
                      ask::request_for(link::identity_of(layer.file).string()), true});
  }
  for (const fs::path& file : own_files(ruleset, "variants", ".drill")) {
    if (std::none_of(ruleset.layers.begin(), ruleset.layers.end(),
                     [&](const link::Layer& layer) { return link::identity_of(layer.file) == file; })) {
      link::Request request = setup.request();
      request.variants.push_back(file.string());
      rivals.push_back({file.string(), check::spaced(file.stem().string()), request});
    }
  }
  return rivals;
}

std::vector<fs::path> lists_of(const link::Ruleset& ruleset) { return own_files(ruleset, "lists", ".army"); }

std::string title_of(const link::Ruleset& ruleset) {
  const link::Layer& top = top_layer(ruleset);
  std::string title = inventory::layer_title(top);
  for (const link::Layer& layer : ruleset.layers) {
    if (std::find(layer.bases.begin(), layer.bases.end(), ruleset.top) != layer.bases.end()) {
      title += " + " + inventory::layer_title(layer);
    }
  }
  return title;
}

}  // namespace drillbook::serve
