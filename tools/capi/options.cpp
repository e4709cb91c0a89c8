#include "tools/capi/options.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <new>
#include <optional>
#include <string_view>

#include "tools/ask/bounds.h"
#include "tools/capi/misuse.h"

namespace drillbook::capi {
namespace {

struct Setting {
  drillbook_setting key;
  std::string_view name;
  std::uint64_t least;
  std::uint64_t most;
  std::int64_t Limits::* limit = nullptr;
  std::int64_t unit = 1;

  bool allows(std::uint64_t value) const { return value >= least && value <= most; }
};

constexpr Setting limit_setting(drillbook_setting key, std::string_view name, std::int64_t Limits::* limit,
                                std::int64_t unit = 1) {
  return {key, name, 1, static_cast<std::uint64_t>(ask::highest_limit / unit), limit, unit};
}

constexpr std::array<Setting, 12> settings{{
    {DRILLBOOK_EXACT, "DRILLBOOK_EXACT", 0, 1},
    {DRILLBOOK_FRACTIONS, "DRILLBOOK_FRACTIONS", 0, 1},
    {DRILLBOOK_TRIALS, "DRILLBOOK_TRIALS", 1, ask::most_trials},
    {DRILLBOOK_SEED, "DRILLBOOK_SEED", 0, std::numeric_limits<std::uint64_t>::max()},
    {DRILLBOOK_THREADS, "DRILLBOOK_THREADS", 0, ask::most_threads},
    {DRILLBOOK_ENGINE, "DRILLBOOK_ENGINE", DRILLBOOK_ENGINE_ANY, DRILLBOOK_ENGINE_INTERPRETER},
    limit_setting(DRILLBOOK_MAX_STEPS, "DRILLBOOK_MAX_STEPS", &Limits::steps),
    limit_setting(DRILLBOOK_MAX_DICE, "DRILLBOOK_MAX_DICE", &Limits::pool_dice),
    limit_setting(DRILLBOOK_MAX_ITEMS, "DRILLBOOK_MAX_ITEMS", &Limits::list_items),
    limit_setting(DRILLBOOK_MAX_STATES, "DRILLBOOK_MAX_STATES", &Limits::solver_states),
    limit_setting(DRILLBOOK_MAX_MEMORY, "DRILLBOOK_MAX_MEMORY", &Limits::solver_bytes, std::int64_t{1} << 20),
    limit_setting(DRILLBOOK_MAX_INSTRUCTIONS, "DRILLBOOK_MAX_INSTRUCTIONS", &Limits::instructions),
}};

}  // namespace
}  // namespace drillbook::capi

struct drillbook_options {
  std::array<std::optional<std::uint64_t>, drillbook::capi::settings.size() + 1> given;  // By key, which starts at 1.
};

namespace drillbook::capi {
namespace {

drillbook_options in_range(const drillbook_options* options) {
  const drillbook_options chosen = options != nullptr ? *options : drillbook_options{};
  for (const Setting& setting : settings) {
    if (const auto value = chosen.given.at(setting.key); value && !setting.allows(*value)) {
      throw Misuse(fmt::format("{} cannot be {}", setting.name, *value),
                   fmt::format("Set it to a number from {} to {}.", setting.least, setting.most));
    }
  }
  return chosen;
}

}  // namespace

Limits limits_in(const drillbook_options* options) {
  const auto given = in_range(options).given;
  Limits limits;
  for (const Setting& setting : settings) {
    if (const auto value = given.at(setting.key); value && setting.limit != nullptr) {
      limits.*setting.limit = static_cast<std::int64_t>(*value) * setting.unit;
    }
  }
  return limits;
}

ask::Method sampling_method_in(const drillbook_options* options) {
  const auto given = in_range(options).given;
  ask::Method method{ask::Method::Kind::sampled, given[DRILLBOOK_TRIALS]};
  method.seed = given[DRILLBOOK_SEED].value_or(method.seed);
  method.threads = static_cast<unsigned>(given[DRILLBOOK_THREADS].value_or(method.threads));
  if (const std::uint64_t engine = given[DRILLBOOK_ENGINE].value_or(DRILLBOOK_ENGINE_ANY);
      engine != DRILLBOOK_ENGINE_ANY) {
    method.engine = engine == DRILLBOOK_ENGINE_JIT ? ask::Engine::jit : ask::Engine::interpreter;
  }
  return method;
}

ask::Method odds_method_in(const drillbook_options* options) {
  using Kind = ask::Method::Kind;
  const auto given = in_range(options).given;
  ask::Method method = sampling_method_in(options);
  const Kind in_decimals = given[DRILLBOOK_EXACT] == 1U ? Kind::exact : Kind::exact_if_quick;
  method.kind = given[DRILLBOOK_FRACTIONS] == 1U ? Kind::fractions : in_decimals;
  return method;
}

}  // namespace drillbook::capi

drillbook_options* drillbook_options_new() { return new (std::nothrow) drillbook_options; }

void drillbook_options_free(drillbook_options* options) { delete options; }

drillbook_status drillbook_options_set(drillbook_options* options, drillbook_setting setting, uint64_t value) {
  using drillbook::capi::settings;
  const auto* known =
      std::find_if(settings.begin(), settings.end(), [&](const auto& each) { return each.key == setting; });
  if (options == nullptr || known == settings.end()) {
    return DRILLBOOK_WRONG_USAGE;
  }
  options->given[setting] = value;
  return known->allows(value) ? DRILLBOOK_OK : DRILLBOOK_WRONG_USAGE;
}
