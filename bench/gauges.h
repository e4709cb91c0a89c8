// Time and memory.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace drillbook::bench {

template <class Work>
double seconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> times);

/// Of a whole run of `drillbook` on the JIT and one thread, in megabytes. Throws if it fails.
/// A child starts with its parent's peak, so call this while still small.
double peak_memory(const std::string& command, const std::string& rules, const std::string& subject,
                   std::uint64_t trials);

}  // namespace drillbook::bench
