// The most that a caller may ask for.
#pragma once

#include <cstdint>

namespace drillbook::ask {

inline constexpr std::uint64_t most_trials = 1'000'000'000'000'000;
inline constexpr std::uint64_t most_threads = 1024;
/// No machine could meet a higher limit, and the engines have room to count past this one.
inline constexpr std::int64_t highest_limit = 1'000'000'000'000'000'000;

}  // namespace drillbook::ask
