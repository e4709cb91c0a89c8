// The armies that a scenario is played with: one side's as written, and then with one change at a time.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "compiler/check/model.h"
#include "tools/worth/price.h"
#include "tools/worth/wanted.h"

namespace drillbook::worth {

struct LineUp {
  check::Job job;
  std::string change;  // Such as "without 2 x Foot". Empty as written.
};

/// A thing to be priced, with its cost for one unit.
struct Trial {
  Price price;
  std::optional<std::size_t> line_up;  // None if the side can neither gain it nor lose it.
  bool is_taken_away = false;
};

struct Experiment {
  std::size_t side = 0;
  double points = 0;               // Of the side as written.
  std::vector<LineUp> line_ups;    // As written first.
  std::optional<Trial> yardstick;  // Some of the unit on which the side spends most.
  std::vector<Trial> trials;
};

/// The compilation must have loaded this scenario. Nothing after reporting an error.
std::optional<Experiment> plan_experiment(Compilation& compilation, const std::string& scenario, std::size_t side,
                                          const Wanted& wanted);

}  // namespace drillbook::worth
