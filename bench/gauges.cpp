#include "bench/gauges.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <cmath>
#include "tools/os/child.h"

namespace drillbook::bench {

std::string milliseconds(double seconds) { return fmt::format("{:.{}f}", 1000 * seconds, seconds < 0.01 ? 1 : 0); }

double median(std::vector<double> times) {
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

double geometric_mean(const std::vector<double>& ratios) {
  double logarithms = 0;
  for (const double ratio : ratios) {
    logarithms += std::log(ratio);
  }
  return std::exp(logarithms / static_cast<double>(ratios.size()));
}

Run run_drillbook(std::vector<std::string> words, const std::string& output) {
  words.insert(words.begin(), DRILLBOOK_PROGRAM);
  const auto child = os::start_child(DRILLBOOK_PROGRAM, std::move(words), [&](posix_spawn_file_actions_t* actions) {
    posix_spawn_file_actions_addopen(actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  });
  int status = 0;
  rusage usage{};
  if (!child || wait4(*child, &status, 0, &usage) != *child || !WIFEXITED(status)) {
    throw std::runtime_error("`drillbook` did not start, or did not finish");
  }
  const auto seconds = [](const timeval& time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return {WEXITSTATUS(status), seconds(usage.ru_utime) + seconds(usage.ru_stime),
          static_cast<double>(usage.ru_maxrss) / 1024};
}

double peak_memory(const std::string& command, const std::string& rules, const std::string& subject,
                   std::uint64_t trials) {
  const Run run =
      run_drillbook({command, rules, subject, "--engine=jit", "--threads=1", fmt::format("--trials={}", trials)});
  if (run.status != 0) {
    throw std::runtime_error(fmt::format("`drillbook {}` failed for {}", command, subject));
  }
  return run.megabytes;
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
