#include "tools/worth/match_ups.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "tools/sweep/grid.h"

namespace drillbook::worth {
namespace {

constexpr std::size_t most_exact_bouts = 500;
constexpr std::uint64_t trials_in_all = 2'000'000;
constexpr std::uint64_t fewest_bout_trials = 200;

/// No ruleset is likely to use these names, which would then mean something else to the grid.
constexpr const char* entrant_name = "entrant_being_priced";
constexpr const char* opponent_name = "opponent_of_the_entrant";

std::size_t bout_count(const std::vector<Heat>& heats) {
  std::size_t count = 0;
  for (const Heat& heat : heats) {
    count += heat.entrants.size() * heat.opponents.size();
  }
  return count;
}

Bout bout_from(const ask::Odds& odds) {
  Bout bout;
  double mean = 0;
  double square = 0;
  for (const auto& [value, chance] : odds.outcomes) {
    const double number = value.number.get_d();
    bout.is_win_or_lose = value.kind == Datum::Kind::truth;
    bout.first += chance.probability * std::max(number, 0.0);
    bout.second += chance.probability * (bout.is_win_or_lose ? 1 - number : std::max(-number, 0.0));
    mean += chance.probability * number;
    square += chance.probability * number * number;
  }
  if (odds.sampling) {
    bout.variance = std::max(square - mean * mean, 0.0) / static_cast<double>(odds.sampling->trials);
  }
  return bout;
}

/// One fight's bouts between an entrant and an opponent, by the entrant's role.
using Meeting = std::array<std::optional<Bout>, 2>;

Score score_of(const Meeting& meeting) {
  Score score;
  for (std::size_t role = 0; role < meeting.size(); ++role) {
    Bout bout = meeting[role].value_or(Bout());
    // A unit that cannot start a contest has not won it. If neither can, there is no contest.
    if (const auto& reverse = meeting[1 - role]; bout.is_refused && reverse && reverse->is_win_or_lose) {
      bout.second = 1;
    }
    score.gained += role == 0 ? bout.first : bout.second;
    score.conceded += role == 0 ? bout.second : bout.first;
    score.variance += bout.variance;
  }
  return score;
}

/// Each fight is scaled to put as much at stake as any other, among the units as printed.
void add_fight(const Field& field, const std::vector<std::vector<Meeting>>& meetings, Scores& scores) {
  double stakes = 0;
  for (const std::size_t unit : field.opponents) {
    for (const Meeting& meeting : meetings[unit]) {
      const Score score = score_of(meeting);
      stakes += score.gained + score.conceded;
    }
  }
  const double scale = stakes > 0 ? static_cast<double>(field.opponents.size() * field.opponents.size()) / stakes : 1;
  for (std::size_t entrant = 0; entrant < scores.size(); ++entrant) {
    for (std::size_t opponent = 0; opponent < field.opponents.size(); ++opponent) {
      const Score score = score_of(meetings[entrant][opponent]);
      Score& total = scores[entrant][opponent];
      total.gained += scale * score.gained;
      total.conceded += scale * score.conceded;
      total.variance += scale * scale * score.variance;
    }
  }
}

}  // namespace

std::vector<Heat> heats_of(const Field& field) {
  std::vector<Heat> heats;
  for (std::size_t fight = 0; fight < field.fights.size(); ++fight) {
    const std::array<int, 2>& records = field.fights[fight].records;
    for (std::size_t role = 0; role < records.size(); ++role) {
      Heat heat{fight, role};
      for (std::size_t i = 0; i < field.entrants.size(); ++i) {
        if (field.units[field.entrants[i].unit].record == records[role]) {
          heat.entrants.push_back(i);
        }
      }
      for (std::size_t i = 0; i < field.opponents.size(); ++i) {
        if (field.units[field.opponents[i]].record == records[1 - role]) {
          heat.opponents.push_back(i);
        }
      }
      if (!heat.entrants.empty() && !heat.opponents.empty()) {
        heats.push_back(std::move(heat));
      }
    }
  }
  return heats;
}

ask::Method method_for(const std::vector<Heat>& heats, ask::Method method) {
  const std::size_t count = std::max<std::size_t>(bout_count(heats), 1);
  const bool is_sampled = method.trials || count > most_exact_bouts;
  method.kind = is_sampled ? ask::Method::Kind::sampled : ask::Method::Kind::exact_if_quick;
  method.trials = method.trials.value_or(std::max(fewest_bout_trials, trials_in_all / count));
  return method;
}

std::optional<std::vector<Bout>> play_heat(Compilation& compilation, const Field& field, const Heat& heat,
                                           const ask::Method& method) {
  std::vector<sweep::Axis> axes{{entrant_name, {}}, {opponent_name, {}}};
  for (const std::size_t entrant : heat.entrants) {
    axes[0].values.push_back({field.entrants[entrant].expression, field.entrants[entrant].expression});
  }
  for (const std::size_t opponent : heat.opponents) {
    const std::string& reference = field.units[field.opponents[opponent]].reference;
    axes[1].values.push_back({reference, reference});
  }
  const inventory::Fight& fight = field.fights[heat.fight];
  Diagnostics earlier = std::exchange(compilation.diagnostics, {});
  const auto cells =
      sweep::answer_grid(compilation, axes, fight.between(axes[heat.role].name, axes[1 - heat.role].name), method);
  // The grid's warnings are about axes that the user never wrote.
  for (Diagnostic& diagnostic : std::exchange(compilation.diagnostics, std::move(earlier)).take()) {
    if (diagnostic.severity != Severity::warning) {
      compilation.diagnostics.add(std::move(diagnostic));
    }
  }
  if (!cells) {
    return std::nullopt;
  }
  std::vector<Bout> bouts;
  for (const sweep::Cell& cell : *cells) {
    const auto* failure = std::get_if<ask::Failure>(&cell.answer);
    if (failure != nullptr && !cell.is_refused) {
      const std::vector<std::size_t> positions = sweep::positions_of(axes, bouts.size());
      const auto unit_in = [&](std::size_t axis) { return axes[axis].values[positions[axis]].expression; };
      Diagnostic& fault = compilation.diagnostics.add(failure->diagnostic);
      fault.text = fmt::format("in {}, {}", fight.between(unit_in(heat.role), unit_in(1 - heat.role)), fault.text);
      return std::nullopt;
    }
    bouts.push_back(failure != nullptr ? Bout{.is_refused = true} : bout_from(std::get<ask::Odds>(cell.answer)));
  }
  return bouts;
}

Scores scores_from(const Field& field, const std::vector<Heat>& heats, const std::vector<std::vector<Bout>>& bouts) {
  Scores scores(field.entrants.size(), std::vector<Score>(field.opponents.size()));
  for (std::size_t fight = 0; fight < field.fights.size(); ++fight) {
    std::vector meetings(field.entrants.size(), std::vector<Meeting>(field.opponents.size()));
    for (std::size_t i = 0; i < heats.size(); ++i) {
      const Heat& heat = heats[i];
      for (std::size_t bout = 0; heat.fight == fight && bout < bouts[i].size(); ++bout) {
        const std::size_t across = heat.opponents.size();
        meetings[heat.entrants[bout / across]][heat.opponents[bout % across]][heat.role] = bouts[i][bout];
      }
    }
    add_fight(field, meetings, scores);
  }
  return scores;
}

}  // namespace drillbook::worth
