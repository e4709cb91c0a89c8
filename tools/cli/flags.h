// The flags that more than one command takes.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/ir/run.h"
#include "tools/ask/bounds.h"
#include "tools/cli/command.h"

namespace drillbook::cli::flags {

// Every command that loads rules takes these, and the limits.
inline constexpr Flag with{"--with", "FILE", "Stack a variant on the ruleset; may be given again"};
inline constexpr Flag json{"--json", "", "Write the result as JSON"};
inline constexpr Flag show_ir{"--show-ir", "", ""};

inline constexpr Flag trials{"--trials", "N", "How many trials to sample, such as 1e7 (usually a million)"};
inline constexpr Flag within{"--within", "P%", "Sample until every margin is this narrow, such as 0.1%"};
inline constexpr Flag seed{"--seed", "S", "The same seed gives the same counts on any machine (1)"};
inline constexpr Flag threads{"--threads", "T", "How many threads to sample on (every core)"};
inline constexpr Flag engine{"--engine", "NAME", "jit or interpreter (jit, except for small jobs)"};
inline constexpr Flag assumptions{"--assumptions", "", "List the assumptions that the answer rests on"};
inline constexpr Flag all{"--all", "", "Do not shorten long output"};

using ask::most_trials;

struct LimitFlag {
  Flag flag;
  std::int64_t Limits::* limit;
  std::int64_t unit = 1;
};

inline constexpr std::array<LimitFlag, 6> limits{{
    {{"--max-steps", "N", "Steps in one run"}, &Limits::steps},
    {{"--max-dice", "N", "Dice in one pool"}, &Limits::pool_dice},
    {{"--max-items", "N", "Items in one list"}, &Limits::list_items},
    {{"--max-states", "N", "States, and with them work, for exact odds"}, &Limits::solver_states},
    {{"--max-memory", "MB", "Memory for states and outcomes"}, &Limits::solver_bytes, std::int64_t{1} << 20},
    {{"--max-instructions", "N", "Size of the compiled program"}, &Limits::instructions},
}};

}  // namespace drillbook::cli::flags
