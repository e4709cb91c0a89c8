// A scenario's lines, sorted by what they say. Its names are looked up later, once its variants are loaded.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "compiler/army/list_text.h"
#include "compiler/link/link.h"

namespace drillbook::scenario {

using army::Words;

/// `key: value`
struct Setting {
  Words key;
  Words value;
};

struct Side {
  Words name;                // Empty if it goes by its army.
  std::vector<Words> lines;  // An army list, heading first.
};

struct Scenario {
  Words title;
  std::vector<std::string> variants;
  std::vector<Setting> settings;
  std::vector<Side> sides;
};

/// Reads a path, or a name from the `scenarios` folder of a layer. Nothing after reporting why not.
/// `libraries` are the folders of installed and shipped packages.
std::optional<Scenario> read_scenario(const std::string& name, const std::vector<link::Layer>& layers,
                                      const std::vector<std::filesystem::path>& libraries, Sources& sources,
                                      Diagnostics& diagnostics);

}  // namespace drillbook::scenario
