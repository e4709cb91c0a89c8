// Time and memory, and a table to show them in.
#pragma once

#include <chrono>
#include <cstdint>
#include <ctime>
#include <string>
#include <vector>

#include "tools/report/table.h"

namespace drillbook::bench {

template <class Work>
double seconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Leaves out the time in which other programs had the core. Every thread of this process counts.
template <class Work>
double cpu_seconds_for(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

std::string milliseconds(double seconds);

double median(std::vector<double> times);
double geometric_mean(const std::vector<double>& ratios);

struct Run {
  int status = 0;
  double cpu_seconds = 0;
  double megabytes = 0;  // At its peak. A child starts with its parent's, so measure it while still small.
};

/// One run of the real program, which prints to the file `output`.
Run run_drillbook(std::vector<std::string> words, const std::string& output = "/dev/null");

/// Of a whole run of `drillbook` on the JIT and one thread, in megabytes. Throws if it fails.
double peak_memory(const std::string& command, const std::string& rules, const std::string& subject,
                   std::uint64_t trials);

/// A table that is filled a row at a time. Its first column is of titles.
class Figures {
 public:
  explicit Figures(const std::vector<std::string>& headings);

  void add(const std::vector<std::string>& row);
  std::string text() const { return report::lay_out(columns_, false); }

 private:
  std::vector<report::Column> columns_;
};

}  // namespace drillbook::bench
