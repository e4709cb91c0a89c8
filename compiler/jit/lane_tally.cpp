#include "compiler/jit/lane_tally.h"

#include <utility>

#include "runtime/sample/stream.h"

namespace drillbook::jit {
namespace {

constexpr unsigned tally_line_bits = 12;
constexpr std::size_t tally_lines = 1 << tally_line_bits;

}  // namespace

LaneTally::LaneTally(std::size_t words)
    : words_(words), counts_(tally_lines), outcomes_(tally_lines * words), outcome_(words) {}

void LaneTally::take(LaneQueue& finished, sample::Tally& tally) {
  const std::int32_t* const end = finished.cells + std::exchange(finished.size, 0);
  if (words_ != 1) {
    for (const std::int32_t* row = finished.cells; row != end; ++row) {
      take_row(row, tally);
    }
    return;
  }
  for (const std::int32_t* row = finished.cells; row != end; ++row) {
    const std::size_t line = static_cast<std::uint32_t>(*row) % tally_lines;
    if (outcomes_[line] != *row) [[unlikely]] {
      flush_line(line, tally);
      outcomes_[line] = *row;
    }
    ++counts_[line];
  }
}

void LaneTally::flush(sample::Tally& tally) {
  for (std::size_t line = 0; line < tally_lines; ++line) {
    if (counts_[line] != 0) {
      flush_line(line, tally);
    }
  }
}

void LaneTally::take_row(const std::int32_t* row, sample::Tally& tally) {
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < words_; ++i) {
    hash = (hash + static_cast<std::uint32_t>(row[i * LaneQueue::column_size])) * sample::golden_ratio;
  }
  const std::size_t line = hash >> (64 - tally_line_bits);
  std::int32_t* held = outcomes_.data() + line * words_;
  std::int32_t difference = 0;
  for (std::size_t i = 0; i < words_; ++i) {
    difference |= held[i] ^ row[i * LaneQueue::column_size];
  }
  if (difference != 0) [[unlikely]] {
    flush_line(line, tally);
    for (std::size_t i = 0; i < words_; ++i) {
      held[i] = row[i * LaneQueue::column_size];
    }
  }
  ++counts_[line];
}

void LaneTally::flush_line(std::size_t line, sample::Tally& tally) {
  if (counts_[line] != 0) {
    outcome_.assign(outcomes_.data() + line * words_, outcomes_.data() + (line + 1) * words_);
    tally.add(outcome_, std::exchange(counts_[line], 0));
  }
}

}  // namespace drillbook::jit
