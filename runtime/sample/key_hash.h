// The hash of the small direct-mapped caches that compiled code reads for itself.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/sample/stream.h"

namespace drillbook::sample {

/// A key's line in a cache of 2^bits lines is the top bits of the sum of its words, each times its own multiplier.
/// The products do not wait for each other, and small numbers in a row spread evenly.
constexpr std::uint64_t key_multiplier(std::size_t position) {
  return position == 0 ? golden_ratio : mix(position) | 1;
}

}  // namespace drillbook::sample
