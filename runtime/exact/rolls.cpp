#include "runtime/exact/rolls.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>
#include <span>
#include <utility>

#include "runtime/dice/cost.h"
#include "runtime/dice/distribution.h"
#include "runtime/dice/pools.h"
#include "runtime/ir/arithmetic.h"

namespace drillbook::exact {
namespace {

using dice::Budget;
using ir::Word;

/// A roll that is given up on must leave the solver enough to go through its hands.
constexpr double most_roll_work = 60'000'000;
constexpr double roll_work_share = 1.0 / 6;
constexpr std::int64_t roll_memory_parts = 8;
constexpr double listed_hand_work = 3 * dice::tree_node_work;

using FaceChances = std::map<Word, mpq_class, std::greater<>>;

Roll independent_roll(Word count, const FaceChances& chances) {
  Roll roll{count, count};
  for (const auto& [face, chance] : chances) {
    roll.faces.push_back(face);
    roll.chances.push_back(chance);
  }
  return roll;
}

Roll roll_of_total(const dice::Recipe& recipe, Budget& budget) {
  const auto distribution = dice::totals_of<mpq_class>(recipe, budget);
  FaceChances chances;
  for (std::size_t i = 0; i < distribution.totals.size(); ++i) {
    chances[distribution.totals[i]] = distribution.probabilities[i];
  }
  return independent_roll(1, chances);
}

bool falls_independently(const dice::Recipe& recipe) {
  const auto treats_each_alone = [&](const dice::Action& action) {
    return action.kind == ir::Step::Kind::compound ||
           (action.kind == ir::Step::Kind::reroll && action.amount >= recipe.count);
  };
  return recipe.stages.size() == 1 && std::ranges::all_of(recipe.stages.front().actions, treats_each_alone);
}

Roll plain_roll(Word count, const dice::Sides& sides, Budget& budget) {
  budget.spend(dice::tree_node_work * static_cast<double>(sides.faces.size()));
  const Word all = std::accumulate(sides.counts.begin(), sides.counts.end(), Word{0});
  Roll roll{count, count, {sides.faces.rbegin(), sides.faces.rend()}};
  roll.chances.reserve(sides.counts.size());
  for (auto showing = sides.counts.rbegin(); showing != sides.counts.rend(); ++showing) {
    const Word common = std::gcd(*showing, all);
    mpq_set_si(roll.chances.emplace_back().get_mpq_t(), *showing / common, static_cast<unsigned long>(all / common));
  }
  return roll;
}

Roll roll_of_each_die(dice::Recipe recipe, Budget& budget) {
  const Word count = std::exchange(recipe.count, 1);
  if (const dice::Stage& stage = recipe.stages.front(); stage.actions.empty()) {
    return plain_roll(count, recipe.sides(stage, budget), budget);
  }
  FaceChances chances;
  dice::for_each_pool<mpq_class>(recipe, budget, [&](const dice::Pool& pool, const mpq_class& chance) {
    budget.spend(dice::tree_node_work);
    chances[pool.groups().front().face] += chance;
  });
  return independent_roll(count, chances);
}

/// Makes one fork of all the hands whose lower faces have the same odds.
class ForkFinder {
 public:
  /// The count of each face, and the number of ways.
  using Hand = std::pair<std::vector<std::uint32_t>, mpz_class>;

  explicit ForkFinder(Roll& roll) : roll_(roll), numbers_(roll.faces.size()) {
    roll.forks.assign(roll.faces.size(), {{{{0, 0, 1}}, 1}});
    for (auto& numbers : numbers_) {
      numbers[{{0, 0, 1}}] = 0;
    }
  }

  /// For hands in order that agree before `face`. Gives their fork, and the factor that was taken out of its ways.
  std::pair<std::uint32_t, mpz_class> find(std::span<const Hand> hands, std::size_t face) {
    if (face + 1 == roll_.faces.size()) {
      return {0, hands.front().second};
    }
    Moves moves;
    mpz_class factor;
    while (!hands.empty()) {
      const std::uint32_t count = hands.front().first[face];
      const auto others = std::ranges::find_if(hands, [&](const Hand& hand) { return hand.first[face] != count; });
      auto [next, ways] = find({hands.begin(), others}, face + 1);
      factor = gcd(factor, ways);
      moves.emplace_back(count, next, std::move(ways));
      hands = {others, hands.end()};
    }
    Roll::Fork fork;
    for (auto& [count, next, ways] : moves) {
      ways /= factor;
      fork.moves.push_back({count, next, ways});
      fork.ways += ways * roll_.forks[face + 1][next].ways;
    }
    const auto [entry, is_new] = numbers_[face].try_emplace(std::move(moves), roll_.forks[face].size());
    if (is_new) {
      roll_.forks[face].push_back(std::move(fork));
    }
    return {entry->second, factor};
  }

 private:
  using Moves = std::vector<std::tuple<std::uint32_t, std::uint32_t, mpz_class>>;

  Roll& roll_;
  std::vector<std::map<Moves, std::uint32_t>> numbers_;  // By face.
};

std::optional<Roll> roll_of_hands(const dice::Recipe& recipe, Budget& budget) {
  dice::Holding memory(budget);
  std::map<dice::Pool, mpq_class> chances;
  dice::for_each_pool<mpq_class>(recipe, budget, [&](const dice::Pool& pool, const mpq_class& chance) {
    budget.spend(dice::tree_node_work);
    const auto [entry, is_new] = chances.try_emplace(pool);
    memory.add(is_new ? 4 * dice::tree_node_bytes + 16 * static_cast<double>(pool.groups().size()) : 0);
    entry->second += chance;
  });
  Roll roll{0, ir::largest_word};
  std::set<Word, std::greater<>> faces;
  mpz_class all_ways = 1;
  for (const auto& [pool, chance] : chances) {
    roll.count = std::max(roll.count, pool.size());
    roll.fewest = std::min(roll.fewest, pool.size());
    all_ways = lcm(all_ways, chance.get_den());
    for (const dice::Pool::Group& group : pool.groups()) {
      faces.insert(group.face);
    }
  }
  if (faces.empty() || std::ssize(faces) >= Roll::most_faces || *faces.rbegin() == ir::smallest_word) {
    return std::nullopt;
  }
  roll.faces.assign(faces.begin(), faces.end());
  if (roll.fewest < roll.count) {
    roll.faces.push_back(roll.faces.back() - 1);
  }
  budget.spend(static_cast<double>(chances.size()) * (listed_hand_work + 10 * static_cast<double>(faces.size())));
  memory.add(chances.size() * roll.faces.size() * sizeof(std::uint32_t));
  std::vector<ForkFinder::Hand> hands;
  for (const auto& [pool, chance] : chances) {
    auto& counts = hands.emplace_back(roll.faces.size(), all_ways / chance.get_den() * chance.get_num()).first;
    for (const dice::Pool::Group& group : pool.groups()) {
      counts[std::ranges::lower_bound(roll.faces, group.face, std::greater()) - roll.faces.begin()] =
          static_cast<std::uint32_t>(group.count);
    }
  }
  std::sort(hands.begin(), hands.end());
  roll.first_fork = ForkFinder(roll).find(hands, 0).first;
  return roll;
}

std::optional<Roll> read_roll(dice::Recipe recipe, Rolls::Reading reading, Budget& budget) {
  if (reading == Rolls::Reading::total) {
    return roll_of_total(recipe, budget);
  }
  recipe.stages.back().later_boundaries.reset();
  if (falls_independently(recipe)) {
    return roll_of_each_die(std::move(recipe), budget);
  }
  return reading == Rolls::Reading::whole ? roll_of_hands(recipe, budget) : std::nullopt;
}

double bytes_of(const Roll& roll) {
  std::size_t numbers = roll.faces.size();
  for (const auto& forks : roll.forks) {
    for (const Roll::Fork& fork : forks) {
      numbers += 1 + fork.moves.size();
    }
  }
  return dice::tree_node_bytes * static_cast<double>(numbers);
}

}  // namespace

const Roll* Rolls::find(const ir::Draw& draw, Reading reading, std::size_t steps, const Words& operands) {
  Budget& budget = memory_.budget();
  budget.spend(dice::tree_node_work);
  const auto [entry, is_new] = known_.try_emplace({&draw, reading, operands});
  std::optional<Roll>& roll = entry->second;
  if (is_new) {
    const ir::Draw rolling{.steps = {draw.steps.begin(), draw.steps.begin() + static_cast<std::ptrdiff_t>(steps)}};
    const auto work = static_cast<std::int64_t>(std::min(most_roll_work, budget.work_left() * roll_work_share));
    Budget trial(work, limits_.solver_bytes / roll_memory_parts);
    try {
      roll =
          read_roll({program_, reading == Reading::total ? draw : rolling, operands, nullptr, limits_}, reading, trial);
    } catch (const dice::Stopped&) {
      roll.reset();
    }
    if (roll &&
        (roll->count > std::min(Roll::most_dice, limits_.pool_dice) || std::ssize(roll->faces) > Roll::most_faces)) {
      roll.reset();
    }
    budget.spend(std::min(trial.spent(), work));
    memory_.add(2 * dice::tree_node_bytes + (roll ? bytes_of(*roll) : 0));
  }
  return roll ? &*roll : nullptr;
}

}  // namespace drillbook::exact
