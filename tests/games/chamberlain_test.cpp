// Compares Chamberlain's break_point with every cell of the game's printed Army Break Point Table.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <catch2/catch.hpp>
#include <cctype>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "compiler/driver/compilation.h"
#include "runtime/exact/solver.h"

namespace drillbook {
namespace {

struct Cell {
  std::string quality;
  ir::Word units = 0;
  ir::Word break_point = 0;
};

std::vector<ir::Word> numbers_in(const std::string& text) {
  std::vector<ir::Word> numbers;
  std::istringstream stream(text);
  for (ir::Word number = 0; stream >> number;) {
    numbers.push_back(number);
  }
  return numbers;
}

/// The table is printed in blocks: a line of army sizes after a "#", then lines such as "Poor 28% 1 1 1 2".
std::vector<Cell> printed_cells(std::istream& text) {
  std::vector<Cell> cells;
  std::vector<ir::Word> sizes;
  for (std::string line; std::getline(text, line);) {
    if (const std::size_t heading = line.find("\t#\t"); heading != std::string::npos) {
      sizes = numbers_in(line.substr(heading + 2));
    } else if (const std::size_t share = line.find("%\t"); share != std::string::npos) {
      std::string quality = line.substr(0, line.find('\t'));
      quality[0] = static_cast<char>(std::tolower(quality[0]));
      const std::vector<ir::Word> points = numbers_in(line.substr(share + 1));
      REQUIRE(points.size() == sizes.size());
      for (std::size_t column = 0; column < sizes.size(); ++column) {
        cells.push_back({quality, sizes[column], points[column]});
      }
    }
  }
  return cells;
}

/// The ruleset's break point for each cell, from one query.
std::vector<Datum> computed_points(const std::vector<Cell>& cells) {
  std::vector<std::string> calls;
  calls.reserve(cells.size());
  for (const Cell& cell : cells) {
    calls.push_back(fmt::format("break_point({}, {})", cell.quality, cell.units));
  }
  Compilation compilation;
  REQUIRE(compilation.load({.rules = DRILLBOOK_SOURCE_DIR "/rules/chamberlain/chamberlain.drill",
                            .stdlib_folder = DRILLBOOK_SOURCE_DIR "/stdlib"}));
  const Lowered lowered = compilation.lower_query(fmt::format("[{}]", fmt::join(calls, ", ")), Narration::off).value();
  const auto odds = std::get<exact::Outcomes<double>>(exact::solve<double>(lowered.program, compilation.limits, {}));
  REQUIRE(odds.size() == 1);
  return lowered.legend.read_outcome(odds.begin()->first).items;
}

TEST_CASE("Chamberlain's break points are the 500 that it prints") {
  std::ifstream text(DRILLBOOK_SHARED_DIR "/games/texts/chamberlain.txt");
  if (!text) {
    WARN("Skipped: the game's text, ../shared/games/texts/chamberlain.txt, is not here.");
    return;
  }
  const std::vector<Cell> cells = printed_cells(text);
  REQUIRE(cells.size() == 500);
  const std::vector<Datum> computed = computed_points(cells);
  REQUIRE(computed.size() == cells.size());
  for (std::size_t number = 0; number < cells.size(); ++number) {
    INFO(cells[number].quality << ", " << cells[number].units << " units");
    CHECK(computed[number].number == cells[number].break_point);
  }
}

}  // namespace
}  // namespace drillbook
