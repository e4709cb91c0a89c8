#include "tools/inventory/scenarios.h"

#include <utility>

#include "compiler/scenario/staging.h"
#include "tools/ask/library.h"

namespace drillbook::inventory {

std::optional<check::Job> battle_job(Compilation& compilation, const std::string& name) {
  const auto read = scenario::read_scenario(name, compilation.ruleset().layers, ask::ruleset_folders(),
                                            compilation.sources, compilation.diagnostics);
  auto staged =
      read ? scenario::stage(*read, compilation.checker(), compilation.sources, compilation.limits) : std::nullopt;
  return staged ? std::optional(std::move(staged->job)) : std::nullopt;
}

}  // namespace drillbook::inventory
