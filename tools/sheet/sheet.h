// A ruleset as one page of HTML, ready to print.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/driver/compilation.h"

namespace drillbook::sheet {

inline constexpr std::array<std::string_view, 4> part_names{"roster", "armies", "reference", "cards"};

struct Listed {
  std::filesystem::path file;
  army::Verdict verdict;
};

struct Order {
  std::vector<std::string> parts;  // Of `part_names`.
  std::string army;                // The id of the only army wanted, or empty.
  std::optional<Listed> list;      // Needed for a roster. Cards are then only of its units.
};

struct Sheet {
  std::string html;
  std::vector<std::string> parts;  // Those that had something in them.
};

Sheet make_sheet(Compilation& compilation, const Order& order);

}  // namespace drillbook::sheet
