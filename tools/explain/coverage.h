// Which of a ruleset's rules its examples and saved questions never put to work.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "compiler/driver/compilation.h"
#include "tools/ask/method.h"
#include "tools/explain/effects.h"

namespace drillbook::explain {

struct Coverage {
  struct Finding {
    const Effect* effect = nullptr;  // None for a rule as a whole.
    int rule = check::no_id;
    Span span;
    std::string why;
    std::string text;
    std::vector<const Effect*> caps;
  };

  /// What one ruleset or variant declares, with the files that it imports.
  struct Layer {
    std::string name;
    bool is_base = false;
    std::size_t effects = 0;
    std::size_t fired = 0;
    std::vector<Finding> never_fire;
    std::vector<Finding> swallowed;
  };

  std::vector<Layer> layers;            // Variants before their bases.
  std::vector<std::string> incomplete;  // The examples and questions of which not every run was followed.
};

Coverage measure_coverage(const Compilation& compilation, const Effects& effects, const ask::Watcher& watcher);

std::string coverage_text(const Coverage& coverage, const Effects& effects);
report::Json coverage_json(const Coverage& coverage, const Effects& effects);

}  // namespace drillbook::explain
