#include "tools/serve/workers.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <optional>
#include <string_view>

#include "tools/os/child.h"
#include "tools/serve/job.h"

namespace drillbook::serve {
namespace {

/// This same program, with the socket as its standard input and output.
std::optional<pid_t> start_worker(int socket) {
  const auto redirect = [&](posix_spawn_file_actions_t* actions) {
    posix_spawn_file_actions_adddup2(actions, socket, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(actions, socket, STDOUT_FILENO);
    posix_spawn_file_actions_addclosefrom_np(actions, STDERR_FILENO + 1);
  };
  return os::start_child("/proc/self/exe", {"drillbook", "serve", std::string(worker_flag.name)}, redirect);
}

std::string converse(int socket, std::string_view order) {
  while (!order.empty()) {
    const ssize_t sent = send(socket, order.data(), order.size(), MSG_NOSIGNAL);
    if (sent < 0) {
      break;
    }
    order.remove_prefix(static_cast<std::size_t>(sent));
  }
  shutdown(socket, SHUT_WR);
  std::string reply;
  std::array<char, 1 << 14> buffer{};
  for (ssize_t got = 0; (got = read(socket, buffer.data(), buffer.size())) > 0;) {
    reply.append(buffer.data(), static_cast<std::size_t>(got));
  }
  return reply;
}

std::string reason_for_end(int status) {
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
    return fmt::format("This was stopped after {} minutes. On the command line, `drillbook odds` has no time limit.",
                       longest_job.count());
  }
  if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGTERM || WTERMSIG(status) == SIGINT)) {
    return "Stopped.";
  }
  return "This ended with no answer, perhaps for lack of memory. The terminal that runs Drillbook may say more.";
}

}  // namespace

std::string Workers::run(const std::string& slot, const std::string& order) {
  std::unique_lock lock(mutex_);
  stop_holding_lock(slot);
  std::array<int, 2> ends{};
  if (is_closed_ || by_slot_.size() >= most_workers ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return refusal("Drillbook is busy with too many questions. Stop one, or try again soon.");
  }
  const auto worker = start_worker(ends[1]);
  close(ends[1]);
  if (!worker) {
    close(ends[0]);
    return refusal("Drillbook could not start a process to work this out.");
  }
  by_slot_[slot] = *worker;
  lock.unlock();

  const std::string reply = converse(ends[0], order);
  close(ends[0]);

  lock.lock();
  std::erase_if(by_slot_, [&](const auto& entry) { return entry.second == *worker; });
  lock.unlock();
  int status = 0;
  waitpid(*worker, &status, 0);
  return WIFEXITED(status) && WEXITSTATUS(status) == 0 ? reply : refusal(reason_for_end(status));
}

void Workers::stop(const std::string& slot) {
  const std::lock_guard lock(mutex_);
  stop_holding_lock(slot);
}

void Workers::stop_all() {
  const std::lock_guard lock(mutex_);
  is_closed_ = true;
  while (!by_slot_.empty()) {
    stop_holding_lock(by_slot_.begin()->first);
  }
}

void Workers::stop_holding_lock(const std::string& slot) {
  if (const auto found = by_slot_.find(slot); found != by_slot_.end()) {
    kill(found->second, SIGTERM);
    by_slot_.erase(found);
  }
}

}  // namespace drillbook::serve
