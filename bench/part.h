// A part of the benchmark is one file, which registers itself:
//
//   const Registration fights_part{{"fights", "Small fights, beside the same in C++", race_fights}};
//
// Each runs in a new process of its own, on a large stack. It prints its figures, and throws if an answer is wrong.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace drillbook::bench {

struct Settings {
  /// The length of one timed run of a small fight. Other parts scale their work by it.
  std::uint64_t trials = 2'000'000;

  /// Too short to time. A part should then check its answers, in a second or two.
  bool smoke() const { return trials < 200'000; }
};

struct Part {
  std::string_view name;
  std::string_view summary;
  void (*run)(const Settings& settings) = nullptr;
};

inline std::vector<Part>& registered_parts() {
  static std::vector<Part> parts;
  return parts;
}

struct Registration {
  explicit Registration(const Part& part) noexcept { registered_parts().push_back(part); }
};

}  // namespace drillbook::bench
