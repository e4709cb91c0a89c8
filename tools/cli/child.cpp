#include "tools/cli/child.h"

#include <unistd.h>

#include <algorithm>

namespace drillbook::cli {

std::optional<pid_t> start_child(const char* program, std::vector<std::string> words,
                                 const std::function<void(posix_spawn_file_actions_t*)>& redirect) {
  std::vector<char*> arguments(words.size() + 1);
  std::transform(words.begin(), words.end(), arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  redirect(&actions);
  pid_t child = 0;
  const int error = posix_spawnp(&child, program, &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error == 0 ? std::optional(child) : std::nullopt;
}

}  // namespace drillbook::cli
