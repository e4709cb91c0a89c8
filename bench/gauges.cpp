#include "bench/gauges.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>

namespace drillbook::bench {

std::string milliseconds(double seconds) { return fmt::format("{:.{}f}", 1000 * seconds, seconds < 0.01 ? 1 : 0); }

double median(std::vector<double> times) {
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

double peak_memory(const std::string& command, const std::string& rules, const std::string& subject,
                   std::uint64_t trials) {
  std::vector<std::string> words{
      DRILLBOOK_PROGRAM, command, rules, subject, "--engine=jit", "--threads=1", fmt::format("--trials={}", trials)};
  std::vector<char*> arguments(words.size() + 1);
  std::transform(words.begin(), words.end(), arguments.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const bool started = posix_spawn(&child, DRILLBOOK_PROGRAM, &actions, nullptr, arguments.data(), environ) == 0;
  posix_spawn_file_actions_destroy(&actions);

  int status = 0;
  rusage usage{};
  if (!started || wait4(child, &status, 0, &usage) != child || status != 0) {
    throw std::runtime_error(fmt::format("`drillbook {}` failed for {}", command, subject));
  }
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

Figures::Figures(const std::vector<std::string>& headings) {
  for (const std::string& heading : headings) {
    columns_.push_back({heading, !columns_.empty()});
  }
}

void Figures::add(const std::vector<std::string>& row) {
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    columns_[column].cells.push_back(row.at(column));
  }
}

}  // namespace drillbook::bench
