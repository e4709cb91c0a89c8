// The candidates race. Each is scored against the preferred one on the same dice, those that lag are dropped, and the
// rest get as many rollouts again. Dice are noisy and the preference is expert, so a rival must win clearly.
#include "runtime/sample/search.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace drillbook::sample {
namespace {

using ir::Word;

constexpr std::uint64_t imagination_salt = 0x5851f42d4c957f2d;  // Keeps imagined dice apart from the real ones.
constexpr std::int64_t steps_per_real_step = 200;
constexpr Word most_rivals = 32;
constexpr Word first_heat = 4;
constexpr double errors_to_win_by = 1;

struct Rival {
  Word candidate = 0;
  double lead = 0;  // Over the preferred candidate, summed.
  double lead_squared = 0;

  void add(double difference) {
    lead += difference;
    lead_squared += difference * difference;
  }

  bool wins_clearly(Word rollouts) const {
    const auto count = static_cast<double>(rollouts);
    const double scatter = std::max(0.0, lead_squared - lead * lead / count);
    return lead > errors_to_win_by * std::sqrt(scatter * count / std::max(1.0, count - 1));
  }
};

/// All but the preferred candidate, or an even spread of them if there are many.
std::vector<Rival> rivals_of(Word preferred, Word count, Stream& seeds) {
  const Word stride = (count + most_rivals - 1) / most_rivals;
  std::vector<Rival> rivals;
  for (auto next = static_cast<Word>(seeds.below(static_cast<std::uint64_t>(stride))); next < count; next += stride) {
    if (next != preferred) {
      rivals.push_back({next});
    }
  }
  return rivals;
}

void drop_laggards(std::vector<Rival>& rivals) {
  const std::size_t most_kept = (rivals.size() + 1) / 2;
  std::erase_if(rivals, [](const Rival& rival) { return rival.lead <= 0; });
  std::sort(rivals.begin(), rivals.end(), [](const Rival& one, const Rival& other) {
    return std::pair(-one.lead, one.candidate) < std::pair(-other.lead, other.candidate);
  });
  rivals.resize(std::min(rivals.size(), most_kept));
}

}  // namespace

Search::Search(std::uint64_t seed, std::uint64_t trial, const Limits& limits)
    : seeds_(Stream::of_trial(seed ^ imagination_salt, trial)),
      steps_left_(static_cast<__int128_t>(limits.steps) * steps_per_real_step) {}

std::variant<Word, Fault> Search::choose(const Machine& paused, Rollouts& rollouts) {
  const Word most_rollouts = -paused.words[paused.op().a];
  const Word count = paused.words[paused.op().b] / 2;
  const Word preferred = paused.words[paused.op().c];

  std::optional<Fault> fault;
  const auto score = [&](Word candidate, Stream dice) {
    auto ending = rollouts.play_out(paused, count + candidate, dice);
    const auto* rollout = std::get_if<Rollout>(&ending);
    if (rollout == nullptr) {
      fault = std::get<Fault>(std::move(ending));
      return 0.0;
    }
    steps_left_ -= 1 + paused.steps_left - rollout->steps_left;
    if (steps_left_ < 0) {
      fault = paused.fault(Fault::Kind::too_many_steps);
    }
    return static_cast<double>(rollout->score);
  };

  std::vector<Rival> rivals = rivals_of(preferred, count, seeds_);
  Word played = 0;
  while (!rivals.empty() && played < most_rollouts) {
    for (const Word heat_end = std::min(most_rollouts, std::max(first_heat, 2 * played)); played < heat_end; ++played) {
      const Stream dice{seeds_.next()};
      const double to_beat = score(preferred, dice);
      for (auto rival = rivals.begin(); rival != rivals.end() && !fault; ++rival) {
        rival->add(score(rival->candidate, dice) - to_beat);
      }
      if (fault) {
        return *std::move(fault);
      }
    }
    drop_laggards(rivals);
  }
  return !rivals.empty() && rivals.front().wins_clearly(played) ? rivals.front().candidate : preferred;
}

}  // namespace drillbook::sample
