#include "compiler/jit/lane_packing.h"

#include <algorithm>
#include <bit>
#include <cstddef>

namespace drillbook::jit {

std::vector<PackedField> packed_fields(const std::vector<optimiser::Range>& ranges) {
  std::vector<PackedField> fields(ranges.size());
  unsigned bits = 0;
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    fields[i].bits = static_cast<unsigned>(std::bit_width(static_cast<std::uint64_t>(ranges[i].high - ranges[i].low)));
    bits += fields[i].bits;
  }
  // A wide range mostly means that little is known, and the words themselves lie near zero.
  for (; bits > 32; --bits) {
    --std::ranges::max_element(fields, {}, &PackedField::bits)->bits;
  }
  unsigned shift = 0;
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    PackedField& field = fields[i];
    field.low = std::max(ranges[i].low, std::min(-field.mask() / 2, ranges[i].high - field.mask()));
    field.shift = shift;
    shift += field.bits;
  }
  return fields;
}

}  // namespace drillbook::jit
