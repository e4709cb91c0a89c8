#include "compiler/jit/lane_tables.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "compiler/jit/lane_plan.h"
#include "compiler/optimise/range.h"

namespace drillbook::jit {
namespace {

constexpr double most_entries = 1 << 18;
constexpr std::size_t misses_per_source = 2;
constexpr std::size_t entries_per_miss = 32;
constexpr std::uint32_t missing_entry = (LaneTable::no_code << LaneTable::code_bits) | LaneTable::no_code;

/// The keys and the number of columns that a dense table has room for.
struct KeyBox {
  std::vector<optimiser::Range> keys;
  std::uint64_t columns = 1;

  /// Stays as it was, and gives false, if it would be too large.
  bool take_in(const Words& key, const sample::AliasTable& table) {
    KeyBox grown{keys, std::max(columns, table.mask + 1)};
    auto size = static_cast<double>(grown.columns);
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (!is_usual(key[i])) {
        return false;
      }
      grown.keys[i] = optimiser::hull(keys[i], optimiser::point(key[i]));
      size *= static_cast<double>(grown.keys[i].high - grown.keys[i].low + 2);
    }
    if (size <= most_entries) {
      *this = std::move(grown);
    }
    return size <= most_entries;
  }

  LaneTable lay_out() const {
    LaneTable table{.size = static_cast<std::uint32_t>(columns),
                    .column_mask = static_cast<std::uint32_t>(columns - 1)};
    for (std::size_t i = 0; i < keys.size() && !keys[i].is_empty(); ++i) {
      const auto extent = static_cast<std::uint32_t>(keys[i].high - keys[i].low + 1);
      table.axes[i] = {static_cast<std::int32_t>(keys[i].low), extent, table.size};
      table.size *= extent + 1;
    }
    return table;
  }
};

/// Gives each outcome of one draw its code, for as long as there are codes.
class OutcomeCoder {
 public:
  OutcomeCoder(const ir::Draw& draw, std::vector<std::int32_t>& totals)
      : count_(draw.totals.size()), is_direct_(total_is_its_own_code(draw)), totals_(totals) {
    totals.assign(is_direct_ ? 0 : count_ << LaneTable::code_bits, 0);
  }

  std::uint32_t entry_for(const ir::Word* column) {
    constexpr unsigned both_codes = 2 * LaneTable::code_bits;
    const auto threshold = static_cast<std::uint64_t>(column[0]);
    const std::uint32_t above = code_for({column + 1 + count_, count_});
    const std::uint32_t below = threshold == 0 ? above : code_for({column + 1, count_});
    return static_cast<std::uint32_t>(threshold >> (32 + both_codes) << both_codes) | (below << LaneTable::code_bits) |
           above;
  }

  std::uint32_t code_count() const { return static_cast<std::uint32_t>(codes_.size()); }

 private:
  std::uint32_t code_for(std::span<const ir::Word> outcome) {
    if (is_direct_) {
      return static_cast<std::uint32_t>(
          std::min<std::uint64_t>(static_cast<std::uint64_t>(outcome[0]), LaneTable::no_code));
    }
    outcome_.assign(outcome.begin(), outcome.end());
    if (const auto known = codes_.find(outcome_); known != codes_.end()) {
      return known->second;
    }
    const std::uint32_t code = code_count();
    if (code == LaneTable::no_code || !std::all_of(outcome.begin(), outcome.end(), is_usual)) {
      return LaneTable::no_code;
    }
    for (std::size_t i = 0; i < count_; ++i) {
      totals_[(i << LaneTable::code_bits) + code] = static_cast<std::int32_t>(outcome[i]);
    }
    return codes_[outcome_] = code;
  }

  std::size_t count_;
  bool is_direct_;
  std::vector<std::int32_t>& totals_;
  std::map<Words, std::uint32_t> codes_;
  Words outcome_;
};

}  // namespace

LaneTables::LaneTables(const sample::Prepared& prepared, LaneFrame& frame)
    : prepared_(prepared), frame_(frame), storage_(prepared.code.draws.size()) {
  for (std::size_t draw = 0; draw < storage_.size(); ++draw) {
    rebuild(draw, {});
  }
}

void LaneTables::update(const sample::Tables& source, std::size_t new_misses) {
  misses_to_wait_ -= std::min(misses_to_wait_, new_misses);
  if (misses_to_wait_ != 0 || std::exchange(source_count_, source.held().size()) == source.held().size()) {
    return;
  }
  misses_to_wait_ = source_count_ * misses_per_source;
  std::vector<Sources> by_draw(storage_.size());
  for (const auto& held : source.held()) {
    if (!held.second.columns.empty()) {
      by_draw[prepared_.code.ops[static_cast<sample::Address>(held.first.back())].target].push_back(&held);
    }
  }
  for (std::size_t draw = 0; draw < storage_.size(); ++draw) {
    if (by_draw[draw].size() != storage_[draw].source_count) {
      rebuild(draw, std::move(by_draw[draw]));
      misses_to_wait_ += storage_[draw].entries.size() / entries_per_miss;
    }
  }
}

void LaneTables::rebuild(std::size_t draw, Sources sources) {
  const sample::DrawPlan& plan = prepared_.draws.plans[draw];
  Storage& storage = storage_[draw];
  storage.source_count = sources.size();
  KeyBox box{std::vector(plan.keys.size(), optimiser::no_word)};
  std::erase_if(sources, [&](const auto* source) { return !box.take_in(source->first, source->second); });

  // A draw that no trial can reach may have any number of keys, but it has no sources either.
  LaneTable& table = frame_.tables[draw] = box.lay_out();
  storage.entries.assign(std::max<std::size_t>(table.size, LaneTable::least_entries), missing_entry);
  OutcomeCoder coder(prepared_.code.source<ir::Draw>(prepared_.code.draws[draw]), storage.totals);
  for (const auto* source : sources) {
    const auto& [key, alias] = *source;
    std::uint32_t* row = storage.entries.data();
    for (std::size_t i = 0; i < plan.keys.size(); ++i) {
      row += (key[i] - table.axes[i].low) * table.axes[i].stride;
    }
    // A table with fewer columns is repeated, so that one mask serves them all.
    for (std::size_t column = 0; column < box.columns; ++column) {
      row[column] = column <= alias.mask
                        ? coder.entry_for(&alias.columns[column * sample::AliasTable::column_size(plan.totals)])
                        : row[column & alias.mask];
    }
  }
  table.entries = storage.entries.data();
  table.code_count = coder.code_count();
  table.totals = storage.totals.data();
}

}  // namespace drillbook::jit
