#include "bench/wide_battle.h"

#include <fmt/core.h>

#include <cstddef>
#include <fstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>
#include "bench/failures.h"

namespace drillbook::bench {
namespace {

struct ScenarioParts {
  int width = 0;  // In centimetres, as are all its places.
  std::string settings;
  std::vector<std::string> terrain;
  std::vector<std::vector<std::string>> sides;  // Each begins with its heading.
};

constexpr std::string_view table_label = "Table: ";

/// Changes the whole number that follows `label`, if the line has one.
template <class Change>
std::string with_number_changed(std::string line, std::string_view label, const Change& change) {
  if (const std::size_t found = line.find(label); found != std::string::npos) {
    const std::size_t begin = found + label.size();
    std::size_t digits = 0;
    const int number = std::stoi(line.substr(begin), &digits);
    line.replace(begin, digits, std::to_string(change(number)));
  }
  return line;
}

ScenarioParts read_original(const std::filesystem::path& path, int copies) {
  ScenarioParts original;
  std::ifstream in(path);
  for (std::string line; std::getline(in, line);) {
    if (line.starts_with("Side")) {
      original.sides.emplace_back();
    }
    if (!original.sides.empty()) {
      original.sides.back().push_back(line);
    } else if (line.starts_with("Terrain")) {
      original.terrain.push_back(line);
    } else {
      original.settings += with_number_changed(line + '\n', table_label, [&](int width) {
        original.width = width;
        return width * copies;
      });
    }
  }
  if (original.width == 0) {
    throw std::runtime_error("there is no scenario in " + path.string());
  }
  return original;
}

std::string line_in_copy(std::string line, int copy, int width, bool has_general) {
  constexpr std::string_view general = "Army Commander";
  if (!has_general && line.starts_with(general)) {
    line.replace(0, general.size(), "Corps Commander");
  }
  if (line.ends_with(':')) {
    line = fmt::format("Wing {} {}", copy + 1, line);
  }
  return with_number_changed(line + '\n', ", at ", [&](int x) { return x + copy * width; });
}

std::string widened(const ScenarioParts& original, int copies) {
  std::string text = original.settings + "Lift: all\n";
  for (int copy = 0; copy < copies; ++copy) {
    for (const std::string& line : original.terrain) {
      text += line_in_copy(line, copy, original.width, false);
    }
  }
  for (const std::vector<std::string>& side : original.sides) {
    text += side.front() + '\n';
    for (int copy = 0; copy < copies; ++copy) {
      // Without a heading, a copy's first units would join the last group of the one before.
      text += copy == 0 ? "" : fmt::format("Wing {}:\n", copy + 1);
      for (auto line = side.begin() + 1; line != side.end(); ++line) {
        text += line_in_copy(*line, copy, original.width, copy == copies / 2);
      }
    }
  }
  return text;
}

}  // namespace

WideBattle::WideBattle(const std::filesystem::path& original, int copies) {
  save_or_throw(file_, widened(read_original(original, copies), copies));
}

}  // namespace drillbook::bench
