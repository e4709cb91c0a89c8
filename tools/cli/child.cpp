#include "tools/cli/child.h"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <future>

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

std::optional<int> wait_for_child(pid_t child, std::chrono::seconds most) {
  // The child is not collected yet, so its number cannot pass to another process before the signal is sent.
  const auto ending = std::async(std::launch::async, [child] {
    siginfo_t info{};
    waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOWAIT);
  });
  const bool is_late = ending.wait_for(most) == std::future_status::timeout;
  if (is_late) {
    kill(child, SIGTERM);
    if (ending.wait_for(std::chrono::seconds(1)) == std::future_status::timeout) {
      kill(child, SIGKILL);
    }
  }
  ending.wait();
  int status = -1;
  waitpid(child, &status, 0);
  return is_late ? std::nullopt : std::optional(status);
}

}  // namespace drillbook::cli
