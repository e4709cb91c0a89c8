#include "compiler/jit/lane_tally.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "runtime/sample/stream.h"

namespace drillbook::jit {
namespace {

constexpr unsigned tally_line_bits = 12;

}  // namespace

LaneTally::LaneTally(const sample::Code& code, const std::vector<PackedField>& fields)
    : code_(code), fields_(fields), packed_(1 << tally_line_bits), padded_(fields.size()) {}

void LaneTally::take(LaneFrame& frame, sample::Tally& tally) {
  take_packed(frame.queues[LaneQueue::packed], tally);
  take_wide(frame.queues[LaneQueue::finished], tally);
  frame.queues[LaneQueue::packed].size = frame.queues[LaneQueue::finished].size = 0;
}

void LaneTally::flush(LaneFrame& frame, sample::Tally& tally) {
  for (std::size_t word = 0; word < frame.counts.size(); ++word) {
    add({static_cast<ir::Word>(word)}, std::exchange(frame.counts[word], 0), tally);
  }
  for (PackedLine& line : packed_) {
    if (line.counts != PackedLine{}.counts) {
      flush_line(line, tally);
    }
  }
  for (WideLine& line : wide_) {
    add(line.words, std::exchange(line.count, 0), tally);
  }
}

void LaneTally::take_packed(const LaneQueue& queue, sample::Tally& tally) {
  const std::int32_t* const cells = queue.cells;
  PackedLine* const lines = packed_.data();
  for (std::size_t i = 0, size = queue.size; i < size; ++i) {
    PackedLine& line = lines[(static_cast<std::uint32_t>(cells[i]) * sample::golden_ratio) >> (64 - tally_line_bits)];
    if (line.cell != cells[i]) [[unlikely]] {
      flush_line(line, tally);
      line.cell = cells[i];
    }
    ++line.counts[i % line.counts.size()];
  }
}

void LaneTally::take_wide(const LaneQueue& queue, sample::Tally& tally) {
  if (queue.size != 0) {
    wide_.resize(1 << tally_line_bits);
  }
  for (std::size_t row = 0; row < queue.size; ++row) {
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < padded_.size(); ++i) {
      padded_[i] = queue.cells[row + i * LaneQueue::column_size];
      hash = (hash + static_cast<std::uint64_t>(padded_[i])) * sample::golden_ratio;
    }
    WideLine& line = wide_[hash >> (64 - tally_line_bits)];
    if (line.words != padded_) {
      add(line.words, std::exchange(line.count, 0), tally);
      line.words = padded_;
    }
    ++line.count;
  }
}

void LaneTally::flush_line(PackedLine& line, sample::Tally& tally) {
  std::ranges::transform(fields_, padded_.begin(), [&](const PackedField& field) { return field.word_in(line.cell); });
  add(padded_, std::reduce(line.counts.begin(), line.counts.end()), tally);
  line.counts = {};
}

void LaneTally::add(const Words& padded, std::uint64_t count, sample::Tally& tally) {
  if (count == 0) {
    return;
  }
  outcome_.clear();
  const ir::Word* word = padded.data();
  for (const sample::Slot result : code_.details[sample::finish_address].reads) {
    const bool is_list = code_.storage(result) == ir::Storage::list;
    outcome_.insert(outcome_.end(), word, word + 1 + (is_list ? *word : 0));
    word += 1 + (is_list ? longest_lane_list : 0);
  }
  tally.add(outcome_, count);
}

}  // namespace drillbook::jit
