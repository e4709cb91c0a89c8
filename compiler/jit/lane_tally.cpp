#include "compiler/jit/lane_tally.h"

#include <numeric>
#include <utility>

#include "runtime/sample/stream.h"

namespace drillbook::jit {
namespace {

constexpr unsigned tally_line_bits = 11;
constexpr std::size_t tally_lines = 1 << tally_line_bits;

}  // namespace

LaneTally::LaneTally(const sample::Code& code, std::size_t words)
    : code_(code), words_(words), counts_(tally_lines), outcomes_(tally_lines * words) {}

void LaneTally::take(LaneQueue& finished, sample::Tally& tally) {
  const std::size_t size = std::exchange(finished.size, 0);
  const std::int32_t* const rows = finished.cells;
  if (words_ != 1) {
    for (std::size_t i = 0; i < size; ++i) {
      take_row(rows + i, i % Counts{}.size(), tally);
    }
    return;
  }
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t line = static_cast<std::uint32_t>(rows[i]) % tally_lines;
    if (outcomes_[line] != rows[i]) [[unlikely]] {
      flush_line(line, tally);
      outcomes_[line] = rows[i];
    }
    ++counts_[line][i % Counts{}.size()];
  }
}

void LaneTally::flush(sample::Tally& tally) {
  for (std::size_t line = 0; line < tally_lines; ++line) {
    flush_line(line, tally);
  }
}

inline void LaneTally::take_row(const std::int32_t* row, std::size_t turn, sample::Tally& tally) {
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
  ++counts_[line][turn];
}

void LaneTally::flush_line(std::size_t line, sample::Tally& tally) {
  const std::uint32_t count = std::reduce(counts_[line].begin(), counts_[line].end());
  if (count == 0) {
    return;
  }
  counts_[line] = {};
  outcome_.clear();
  const std::int32_t* cell = outcomes_.data() + line * words_;
  for (const sample::Slot result : code_.details[sample::finish_address].reads) {
    const bool is_list = code_.storage(result) == ir::Storage::list;
    outcome_.insert(outcome_.end(), cell, cell + 1 + (is_list ? *cell : 0));
    cell += 1 + (is_list ? longest_lane_list : 0);
  }
  tally.add(outcome_, count);
}

}  // namespace drillbook::jit
