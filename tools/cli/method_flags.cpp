#include "tools/cli/method_flags.h"

#include <fmt/core.h>

#include <charconv>
#include <limits>

#include "tools/ask/bounds.h"
#include "tools/ask/precision.h"
#include "tools/cli/flags.h"

namespace drillbook::cli {
namespace {

constexpr double narrowest_percent = 0.00001;
constexpr double widest_percent = 50;

std::optional<ask::Engine> engine_in(const Arguments& arguments) {
  const auto name = arguments.value(flags::engine);
  if (!name) {
    return std::nullopt;
  }
  for (const ask::Engine engine : {ask::Engine::jit, ask::Engine::interpreter}) {
    if (ask::name_of(engine) == *name) {
      return engine;
    }
  }
  throw UsageError(fmt::format("there is no engine `{}`", *name), "Use `--engine jit` or `--engine interpreter`.");
}

/// Needs the per cent sign, since a bare 0.1 could mean either a tenth or a thousandth.
std::optional<double> margin_in(const Arguments& arguments) {
  const auto text = arguments.value(flags::within);
  if (!text) {
    return std::nullopt;
  }
  double percent = 0;
  const char* const end = text->data() + text->size();
  const char* const rest = std::from_chars(text->data(), end, percent).ptr;
  const bool is_in_range = percent >= narrowest_percent && percent <= widest_percent;
  if (std::string_view(rest, end) != "%" || !is_in_range) {
    throw UsageError(fmt::format("`--within` needs a percentage from {:.5f}% to {}%, not `{}`", narrowest_percent,
                                 widest_percent, *text),
                     "For example: --within 0.1%");
  }
  if (arguments.has(flags::trials)) {
    throw UsageError("`--within` and `--trials` both say how long to sample", "Give one or the other.");
  }
  return percent / 100;
}

}  // namespace

ask::Method method_in(const Arguments& arguments, ask::Method::Kind kind) {
  ask::Method method{kind, arguments.number(flags::trials, 1, flags::most_trials)};
  method.seed = arguments.number(flags::seed, 0, std::numeric_limits<std::uint64_t>::max()).value_or(method.seed);
  method.threads = static_cast<unsigned>(arguments.number(flags::threads, 1, ask::most_threads).value_or(0));
  method.engine = engine_in(arguments);
  method.within = margin_in(arguments);
  if (method.within) {
    method.trials = ask::trials_for_margin(*method.within);
  }
  return method;
}

}  // namespace drillbook::cli
