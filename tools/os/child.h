// Starts another program. No shell is involved.
#pragma once

#include <spawn.h>
#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace drillbook::os {

/// `program` is looked for on the PATH unless it has a slash. `words` begin with the name that it is to go by, and
/// `redirect` gives it its streams. Nothing if it cannot start; otherwise the caller must wait for it.
std::optional<pid_t> start_child(const char* program, std::vector<std::string> words,
                                 const std::function<void(posix_spawn_file_actions_t*)>& redirect);

/// Its status, as `waitpid` gives it. Nothing if it ran out of time, and had to be stopped.
std::optional<int> wait_for_child(pid_t child, std::chrono::seconds most);

}  // namespace drillbook::os
