// One thing that the page asks for. Each is done by a process of its own, so that a slow one holds up nothing and can
// be stopped at any point, and no Compilation is ever shared.
#pragma once

#include <chrono>
#include <string>

#include "tools/cli/command.h"
#include "tools/report/json.h"
#include "tools/serve/setup.h"

namespace drillbook::serve {

/// Makes `serve` read an order from standard input and write the reply.
inline constexpr cli::Flag worker_flag{"--worker", "", ""};

/// A worker ends itself after this long, even if its server is gone.
inline constexpr std::chrono::minutes longest_job{5};

/// All that a worker needs to know.
std::string order_for(const Setup& setup, const report::Json& job);

/// The reply is JSON: what was asked for, or "errors" as HTML.
std::string carry_out(const std::string& order);

/// A reply that says only why there is no answer.
std::string refusal(const std::string& reason);

}  // namespace drillbook::serve
