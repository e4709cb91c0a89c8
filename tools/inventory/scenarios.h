// A scenario's job, for the tools that play altered battles.
#pragma once

#include <optional>
#include <string>

#include "compiler/check/model.h"
#include "compiler/driver/compilation.h"

namespace drillbook::inventory {

/// The job that plays a loaded battle's scenario, for a tool to alter and then lower. Nothing after reporting an error.
std::optional<check::Job> battle_job(Compilation& compilation, const std::string& name);

}  // namespace drillbook::inventory
