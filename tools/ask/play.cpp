#include "tools/ask/play.h"

#include <chrono>
#include <utility>

#include "tools/ask/runner.h"

namespace drillbook::ask {
namespace {

// The search yields only a hint, so it may be bounded in time.
constexpr std::uint64_t most_seeds_tried = 1'000'000;
constexpr auto longest_search = std::chrono::seconds(1);

/// Not so for the solver's own limits, nor for a run so long that to repeat it would tell nothing.
bool is_worth_replaying(Fault::Kind kind) {
  return kind != Fault::Kind::too_many_states && kind != Fault::Kind::too_much_memory &&
         kind != Fault::Kind::never_ends && kind != Fault::Kind::too_many_steps && kind != Fault::Kind::interrupted;
}

}  // namespace

Played play(const Lowered& lowered, const Sources& sources, const Limits& limits, const Dice& dice,
            const Telling& telling) {
  Runner runner(lowered, limits, telling.watcher);
  Narrator narrator(lowered.legend, sources, runner.lookup(), telling.most_lines);
  auto result = runner.run(dice, &narrator);
  return {narrator.story(), std::move(result)};
}

Played play_example(const Lowered& lowered, const Sources& sources, const Limits& limits, const Telling& telling) {
  return play(lowered, sources, limits, {.script = Words{}}, telling);
}

std::optional<std::uint64_t> find_seed(const Lowered& lowered, const Sources& sources, const Limits& limits,
                                       const Failure& failure) {
  if (!failure.fault || !is_worth_replaying(failure.fault->kind)) {
    return std::nullopt;
  }
  Runner runner(lowered, limits, {});
  const auto deadline = std::chrono::steady_clock::now() + longest_search;
  for (std::uint64_t seed = 1; seed <= most_seeds_tried && std::chrono::steady_clock::now() < deadline; ++seed) {
    const auto result = runner.run({seed}, nullptr);
    if (const auto* fault = std::get_if<Failure>(&result)) {
      const Diagnostic& met = fault->diagnostic;
      // A query is a new file each time that it is lowered, so its spans cannot be compared.
      if (met.code == failure.diagnostic.code && sources.text(met.span) == sources.text(failure.diagnostic.span)) {
        return seed;
      }
    }
  }
  return std::nullopt;
}

}  // namespace drillbook::ask
