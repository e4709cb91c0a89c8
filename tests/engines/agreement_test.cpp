// Every engine must tell the same story about a random ruleset, whether or not it has been optimised.
// DRILLBOOK_PROGRAMS sets how many rulesets are tried, and DRILLBOOK_FIRST_SEED where they start.
#include <unistd.h>

#include <array>
#include <catch2/catch.hpp>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <vector>

#include "compiler/driver/compilation.h"
#include "compiler/jit/jit.h"
#include "compiler/optimise/optimise.h"
#include "runtime/exact/enumerate.h"
#include "runtime/ir/verify.h"
#include "runtime/sample/interpreter.h"
#include "tests/engines/random_ruleset.h"
#include "tests/sample/same_samples.h"

namespace drillbook::testing {
namespace {

using Odds = exact::Outcomes<mpq_class>;
using Solution = exact::Solution<mpq_class>;

constexpr std::uint64_t trials = 5000;
constexpr std::int64_t most_dice_enumerated = 40'000;
constexpr std::int64_t solver_work = 20'000'000;

std::uint64_t setting(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::strtoull(text, nullptr, 10) : otherwise;
}

ir::Program lower(const std::string& source) {
  const auto file =
      std::filesystem::temp_directory_path() / ("drillbook_random_" + std::to_string(getpid()) + ".drill");
  std::ofstream(file) << source;
  Compilation compilation;
  const bool is_loaded = compilation.load({.rules = file.string()});
  std::filesystem::remove(file);
  auto lowered = is_loaded ? compilation.lower_question(0, Narration::off) : std::nullopt;
  std::string problems;
  for (const Diagnostic& diagnostic : compilation.diagnostics.take()) {
    problems += render(diagnostic, compilation.sources, false);
  }
  INFO(problems);
  REQUIRE(lowered);
  return std::move(lowered->program);
}

bool is_too_large(const Solution& solution) {
  const auto* fault = std::get_if<Fault>(&solution);
  return fault != nullptr && fault->kind == Fault::Kind::too_many_states;
}

/// How many rulesets were checked against what.
struct Coverage {
  std::uint64_t enumerated = 0;
  std::uint64_t solved_unoptimised = 0;
  std::uint64_t faulting = 0;
  std::uint64_t in_lanes = 0;
};

sample::Samples sample_every_way(const ir::Program& program, std::uint64_t seed, Coverage& coverage) {
  const auto interpreter = sample::interpreting_engine(program, {});
  const jit::Compiled scalar = jit::compile(program, {}, {.most_lanes = 0});
  REQUIRE(scalar.refusal.empty());
  const sample::Samples first = sample::run_trials(*interpreter, {trials, seed, 1});
  for (const sample::Engine* engine : std::vector<const sample::Engine*>{interpreter.get(), scalar.engine.get()}) {
    for (unsigned threads = engine == interpreter.get() ? 2 : 1; threads <= 3; ++threads) {
      tests::require_same(sample::run_trials(*engine, {trials, seed, threads}), first);
    }
  }
  for (const unsigned width : tests::lane_widths()) {
    CAPTURE(width);
    const jit::Compiled wide = jit::compile(program, {}, {.most_lanes = width, .lanes_at_once = true});
    if (!wide.why_no_lanes.empty()) {
      break;
    }
    tests::require_same(sample::run_trials(*wide.engine, {trials, seed, 1}), first);
    coverage.in_lanes += width == jit::widest_lanes() && wide.engine->trials_in_lanes() > trials / 2 ? 1 : 0;
    tests::require_same(sample::run_trials(*wide.engine, {trials, seed, 2}), first);
  }
  return first;
}

/// By Bernstein's inequality, a right count strays further than this with a chance below 2 exp(-25), or 3e-11.
double allowed_error(double probability) {
  constexpr double exponent = 25;
  const double variance = trials * probability * (1 - probability);
  return exponent / 3 + std::sqrt(exponent * exponent / 9 + 2 * exponent * variance);
}

void require_fit(const sample::Samples& samples, const Odds& odds) {
  REQUIRE_FALSE(samples.fault);
  std::map<Words, double> counts;
  for (const auto& [outcome, count] : samples.outcomes) {
    REQUIRE(odds.contains(outcome));
    counts[outcome] = static_cast<double>(count);
  }
  for (const auto& [outcome, fraction] : odds) {
    const double probability = fraction.get_d();
    REQUIRE(std::abs(counts[outcome] - trials * probability) <= allowed_error(probability));
  }
}

void check_ruleset(std::uint64_t seed, Coverage& coverage) {
  const std::string source = random_ruleset(seed);
  INFO("seed " << seed << "\n" << source);
  const ir::Program plain = lower(source);
  REQUIRE_THAT(ir::verify(plain).value_or(""), Catch::Equals(""));
  const ir::Program optimised = optimise(plain, {});
  REQUIRE_THAT(ir::verify(optimised).value_or(""), Catch::Equals(""));

  const sample::Samples samples = sample_every_way(optimised, seed, coverage);
  const Solution solved = exact::solve<mpq_class>(optimised, {}, {.work = solver_work});
  if (is_too_large(solved)) {
    return;
  }
  if (const auto* odds = std::get_if<Odds>(&solved)) {
    require_fit(samples, *odds);
  }

  Solution expected = exact::enumerate(plain, {}, {}, most_dice_enumerated);
  const bool is_enumerated = !is_too_large(expected);
  if (!is_enumerated) {
    expected = exact::solve<mpq_class>(plain, {}, {.work = solver_work});
  }
  if (is_too_large(expected)) {
    return;
  }
  // Where runs can fault in several ways, each method may come upon a different one first.
  REQUIRE(solved.index() == expected.index());
  if (const auto* odds = std::get_if<Odds>(&expected)) {
    REQUIRE(std::get<Odds>(solved) == *odds);
    ++(is_enumerated ? coverage.enumerated : coverage.solved_unoptimised);
  } else {
    ++coverage.faulting;
  }
}

TEST_CASE("The engines agree on random rulesets") {
  const std::uint64_t first = setting("DRILLBOOK_FIRST_SEED", 1);
  const std::uint64_t programs = setting("DRILLBOOK_PROGRAMS", 200);
  Coverage coverage;
  for (std::uint64_t seed = first; seed < first + programs; ++seed) {
    check_ruleset(seed, coverage);
  }
  WARN(programs << " rulesets: " << coverage.enumerated << " enumerated, " << coverage.solved_unoptimised
                << " solved unoptimised, " << coverage.faulting << " that fault, " << coverage.in_lanes << " in lanes");
  // The generator must not drift into making only what cannot be checked.
  CHECK(coverage.enumerated >= programs / 2);
  CHECK(coverage.solved_unoptimised >= programs / 50);
  CHECK(coverage.faulting >= programs / 100);
  CHECK((jit::widest_lanes() == 0 || coverage.in_lanes >= programs / 4));
}

}  // namespace
}  // namespace drillbook::testing
