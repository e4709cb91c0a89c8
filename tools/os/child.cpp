#include "tools/os/child.h"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <thread>

namespace drillbook::os {
namespace {

/// It looks often at first, since most children are quick. That needs no thread, and there may be none to be had.
std::optional<int> status_within(pid_t child, std::chrono::seconds most) {
  using std::chrono::microseconds;
  const auto deadline = std::chrono::steady_clock::now() + most;
  int status = -1;
  for (microseconds pause(200); waitpid(child, &status, WNOHANG) == 0;
       pause = std::min(pause * 9 / 8, microseconds(20'000))) {
    if (std::chrono::steady_clock::now() >= deadline) {
      return std::nullopt;
    }
    std::this_thread::sleep_for(pause);
  }
  return status;
}

}  // namespace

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

std::optional<int> wait_for_child(pid_t child, std::chrono::seconds most) {
  if (const auto status = status_within(child, most)) {
    return status;
  }
  // The child is not collected yet, so its number cannot have passed to another process.
  kill(child, SIGTERM);
  if (!status_within(child, std::chrono::seconds(1))) {
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
  }
  return std::nullopt;
}

}  // namespace drillbook::os
