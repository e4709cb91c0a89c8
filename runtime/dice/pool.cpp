#include "runtime/dice/pool.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace drillbook::dice {
namespace {

using ir::Word;
using Group = Pool::Group;

/// Merges in `count` groups, which `incoming(i)` gives in ascending order. Works from the back, to need no scratch.
template <class Incoming>
void merge(std::vector<Group>& groups, std::size_t count, Incoming incoming) {
  std::size_t old = groups.size();
  groups.resize(old + count);
  for (std::size_t place = groups.size(); count > 0;) {
    const bool take_old = old > 0 && groups[old - 1].face > incoming(count - 1).face;
    groups[--place] = take_old ? groups[--old] : incoming(--count);
  }
  std::size_t kept = 0;
  for (const Group group : groups) {
    if (kept > 0 && groups[kept - 1].face == group.face) {
      groups[kept - 1].count += group.count;
    } else {
      groups[kept] = group;
      kept += group.count > 0 ? 1 : 0;
    }
  }
  groups.resize(kept);
}

constexpr std::size_t most_counted_faces = 256;

/// Quicker than sorting, where all the dice old and new are among `span` faces in a row.
void merge_by_counting(std::vector<Group>& groups, std::span<const Word> faces, Word lowest, std::size_t span) {
  std::array<Word, most_counted_faces> counts;
  std::fill_n(counts.begin(), span, 0);
  for (const Group& group : groups) {
    counts[static_cast<std::size_t>(group.face - lowest)] = group.count;
  }
  for (const Word face : faces) {
    ++counts[static_cast<std::size_t>(face - lowest)];
  }
  groups.resize(span);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < span; ++i) {
    groups[kept] = {lowest + static_cast<Word>(i), counts[i]};
    kept += static_cast<std::size_t>(counts[i] != 0);
  }
  groups.resize(kept);
}

/// Takes at most `amount` dice from the groups that `picks`, in the order given, and says how many it took.
template <class Iterator, class Picks>
Word take(Iterator begin, const Iterator& end, Word amount, Picks picks) {
  Word taken = 0;
  for (; begin != end && taken < amount; ++begin) {
    const Word some = picks(begin->face) ? std::min(begin->count, amount - taken) : 0;
    begin->count -= some;
    taken += some;
  }
  return taken;
}

void erase_empty(std::vector<Group>& groups) {
  std::erase_if(groups, [](const Group& group) { return group.count == 0; });
}

bool any_face(Word /*face*/) { return true; }

}  // namespace

Word Score::operator()(Word face) const {
  using Kind = ir::Scoring::Kind;
  switch (scoring.kind) {
    case Kind::face: return face;
    case Kind::within: return Word{operands[0] <= face} & Word{face <= operands[1]};
    case Kind::outside: return Word{face < operands[0]} | Word{operands[1] < face};
    case Kind::listed: break;
  }
  const auto found = std::find(scoring.faces.begin(), scoring.faces.end(), face);
  return found == scoring.faces.end() ? 0 : operands[static_cast<std::size_t>(found - scoring.faces.begin())];
}

void Pool::reset(ir::Die die) {
  die_ = die;
  size_ = 0;
  groups_.clear();
}

void Pool::add(Word face, Word count) {
  if (count <= 0) {
    return;
  }
  size_ += count;
  if (groups_.empty() || groups_.back().face < face) {
    groups_.push_back({face, count});
    return;
  }
  const auto place = std::lower_bound(groups_.begin(), groups_.end(), Group{face, 0});
  if (place->face == face) {
    place->count += count;
  } else {
    groups_.insert(place, {face, count});
  }
}

void Pool::join(const Pool& other) {
  size_ += other.size_;
  merge(groups_, other.groups_.size(), [&](std::size_t i) { return other.groups_[i]; });
}

void Pool::add_faces(std::span<Word> faces) {
  if (faces.empty()) {
    return;
  }
  size_ += static_cast<Word>(faces.size());
  // Taking in every face of a small die makes the loops below as long each time, which the processor can predict.
  const bool small_die = 0 < die_ && die_ <= 12;
  Word lowest = small_die ? 1 : faces[0];
  Word highest = small_die ? die_ : faces[0];
  if (!groups_.empty()) {
    lowest = std::min(lowest, groups_.front().face);
    highest = std::max(highest, groups_.back().face);
  }
  for (const Word face : faces) {
    lowest = std::min(lowest, face);
    highest = std::max(highest, face);
  }

  const std::uint64_t spread = static_cast<std::uint64_t>(highest) - static_cast<std::uint64_t>(lowest);
  if (spread < std::min(most_counted_faces, 16 * faces.size())) {
    merge_by_counting(groups_, faces, lowest, spread + 1);
  } else {
    std::sort(faces.begin(), faces.end());
    merge(groups_, faces.size(), [&](std::size_t i) { return Group{faces[i], 1}; });
  }
}

Word Pool::remove(const Score& score, Word amount) {
  const Word taken = take(groups_.begin(), groups_.end(), amount, [&](Word face) { return score(face) != 0; });
  size_ -= taken;
  erase_empty(groups_);
  return taken;
}

void Pool::keep_highest(Word amount) {
  size_ -= take(groups_.begin(), groups_.end(), size_ - std::max<Word>(amount, 0), any_face);
  erase_empty(groups_);
}

void Pool::keep_lowest(Word amount) {
  size_ -= take(groups_.rbegin(), groups_.rend(), size_ - std::max<Word>(amount, 0), any_face);
  erase_empty(groups_);
}

Word Pool::count_passing(const Score& score) const {
  Word passing = 0;
  for (const Group& group : groups_) {
    passing += score(group.face) != 0 ? group.count : 0;
  }
  return passing;
}

std::optional<Word> Pool::total(const Score& score) const {
  // Only the whole sum can overflow, so the order of the dice does not matter.
  __int128_t sum = 0;
  for (const Group& group : groups_) {
    sum += static_cast<__int128_t>(score(group.face)) * group.count;
  }
  return sum == static_cast<Word>(sum) ? std::optional(static_cast<Word>(sum)) : std::nullopt;
}

void Pool::write_sorted(Word* faces) const {
  Word* end = faces + size_;
  for (const Group& group : groups_) {
    end -= group.count;
    std::fill_n(end, group.count, group.face);
  }
}

}  // namespace drillbook::dice
