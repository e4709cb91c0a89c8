// A made-up game whose odds can be worked out in the head.
#pragma once

#include <catch2/catch.hpp>
#include <string>
#include <vector>

#include "tests/tools/harness.h"

namespace drillbook::testing {

struct FiringRange : Scratch {
  FiringRange() {
    write("range.drill", R"(ruleset range
enum Cover { open, wall, fort }
enum Verdict { miss, hit }
type Unit { shots: int, armour: int = 0 }
type General { rank: int }
type Volley { hits: int, verdict: Verdict }
army red
army blue
units Unit for red {
  | id    | name  | shots |
  | foot  | Foot  | 2     |
  | guns  | Guns  | 6     |
  | carts | Carts | 0     |
}
units General for red {
  | id    | rank |
  | chief | 1    |
}
units Unit for blue {
  | id    | name  | shots | armour |
  | foot  | Foot  | 1     | 0      |
  | tanks | Tanks | 1     | 2      |
}
state wind: int = 0
value cover_penalty -> int = 1
value spare -> int = 1
value to_hit(cover: Cover) -> int = 4 + wind
modifier in_cover: to_hit += cover_penalty * (cover - open)
procedure fire(from: Unit, at: Unit, cover: Cover = open) -> Volley {
  require from.shots > 0 else "{from} cannot shoot"
  let hits = (from.shots)d6.count(>= to_hit(cover) + at.armour)
  return Volley(hits: hits, verdict: if hits > 0 then hit else miss)
}
question "At a wall": fire(red.guns, blue.foot, wall).hits
)");
  }

  /// The code of the last diagnostic.
  std::string complaint(const std::string& arguments, int status) const {
    const Result result = run(arguments + " --json");
    INFO(arguments << "\n" << result);
    CHECK(result.status == status);
    return result.json().at("diagnostics").back().at("code");
  }
};

/// Of the first series, cell by cell, with -1 where there is none.
inline std::vector<double> figures_in(const Json& grid) {
  std::vector<double> figures;
  for (const Json& cell : grid.at("cells")) {
    figures.push_back(cell.at("figures").empty() ? -1 : cell.at("figures").at(0).at("value").get<double>());
  }
  return figures;
}

inline auto near(const std::vector<double>& expected, double margin = 1e-9) {
  return Catch::Approx(expected).margin(margin);
}

}  // namespace drillbook::testing
