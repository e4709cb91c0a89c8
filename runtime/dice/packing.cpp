#include "runtime/dice/packing.h"

#include <algorithm>
#include <utility>

namespace drillbook::dice {
namespace {

using ir::Word;

/// Below this, doubles hold whole numbers exactly.
constexpr double most_keys = 0x1p52;

/// Always takes in zero, since a die may be dropped.
std::pair<double, double> score_range(const Score& score, double lowest, double highest) {
  if (score.scoring.kind == ir::Scoring::Kind::face) {
    return {std::min(lowest, 0.0), std::max(highest, 0.0)};
  }
  if (score.scoring.kind != ir::Scoring::Kind::listed || score.operands.empty()) {
    return {0, 1};
  }
  const auto [least, greatest] = std::minmax_element(score.operands.begin(), score.operands.end());
  return {std::min(static_cast<double>(*least), 0.0), std::max(static_cast<double>(*greatest), 0.0)};
}

}  // namespace

std::optional<Packing> Packing::fit(const Stage& stage, double size, double lowest, double highest) {
  if (highest - lowest >= most_keys || std::max(highest, -lowest) >= most_keys) {
    return std::nullopt;
  }
  Packing packing;
  packing.digits_.resize(stage.totals.size());
  size = std::max(size, 1.0);
  double keys = 1;
  for (std::size_t i = stage.totals.size(); i-- > 0;) {
    const auto [least, greatest] = score_range(stage.totals[i], lowest, highest);
    const auto unit = static_cast<Word>(keys);
    keys *= size * (greatest - least) + 1;
    if (keys >= most_keys) {
      return std::nullopt;
    }
    packing.digits_[i] = {&stage.totals[i], static_cast<Word>(size * least), static_cast<Word>(size * greatest), unit};
    packing.least_key_ += packing.digits_[i].least * unit;
  }
  return packing;
}

Word Packing::key(Word face) const {
  Word key = 0;
  for (const Digit& digit : digits_) {
    key += (*digit.score)(face)*digit.unit;
  }
  return key;
}

void Packing::unpack(Word key, Words& totals) const {
  key -= least_key_;
  for (const Digit& digit : digits_) {
    totals.push_back(digit.least + key / digit.unit);
    key %= digit.unit;
  }
}

}  // namespace drillbook::dice
