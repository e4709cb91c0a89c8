// For tests that hold one engine to another's counts and faults.
#pragma once

#include <catch2/catch.hpp>
#include <vector>

#include "compiler/jit/jit.h"

namespace drillbook::tests {

inline void require_same(const sample::Samples& samples, const sample::Samples& expected) {
  REQUIRE(samples.outcomes == expected.outcomes);
  REQUIRE(samples.faulting_trial == expected.faulting_trial);
  REQUIRE(samples.fault.has_value() == expected.fault.has_value());
  if (samples.fault && expected.fault) {
    REQUIRE(samples.fault->kind == expected.fault->kind);
    REQUIRE(samples.fault->site == expected.fault->site);
    REQUIRE(samples.fault->words == expected.fault->words);
  }
}

/// Each width of vector lanes that this CPU can run.
inline std::vector<unsigned> lane_widths() {
  std::vector<unsigned> widths;
  for (unsigned width = jit::widest_lanes(); width >= 8; width /= 2) {
    widths.push_back(width);
  }
  return widths;
}

}  // namespace drillbook::tests
