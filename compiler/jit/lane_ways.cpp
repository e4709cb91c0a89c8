#include "compiler/jit/lane_ways.h"

namespace drillbook::jit {

Way* Ways::part_unless(Lanes condition) {
  if (condition.range.is_point()) {
    return condition.range.low != 0 ? nullptr : std::exchange(present, nullptr);
  }
  LaneBuilder& b = lanes_.b;
  Way* whole = present;
  Value holds = b.is_true(condition.value);
  present = &all_.emplace_back(Way{b.both(whole->mask, holds), whole->streams, whole});
  return &all_.emplace_back(Way{b.unless(whole->mask, holds), whole->streams, whole});
}

Way* Ways::meeting(Way* one, Way* other) {
  if (one == nullptr || other == nullptr) {
    return one != nullptr ? one : other;
  }
  Value streams = lanes_.b.select(one->mask, one->streams, other->streams);
  return &all_.emplace_back(Way{lanes_.b.either(one->mask, other->mask), streams, one, other});
}

Lanes& Ways::read(Way& way, sample::Slot slot) {
  if (const auto known = way.words.find(slot); known != way.words.end()) {
    return known->second;
  }
  if (way.from == nullptr) {
    return way.words[slot] = word_at_start_(slot);
  }
  Lanes lanes = read(*way.from, slot);
  if (way.also_from != nullptr) {
    const Lanes other = read(*way.also_from, slot);
    Value active = std::exchange(lanes_.active, way.mask);
    lanes = lanes_.blend(way.from->mask, lanes, other);
    lanes_.active = active;
  }
  return way.words[slot] = lanes;
}

}  // namespace drillbook::jit
