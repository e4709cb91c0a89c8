// A few seconds of each fuzz target, always on the same mutations, and every input that once found a fault.
#include <catch2/catch.hpp>

#include "tests/fuzz/mutator.h"
#include "tests/fuzz/seeds.h"
#include "tools/ask/large_stack.h"

namespace drillbook::fuzz {
namespace {

bool is_accepted_by(const Target& target, const std::string& input) {
  INFO(input);
  bool is_accepted = false;
  REQUIRE_NOTHROW(ask::on_large_stack([&] { is_accepted = target.run(input); }));
  return is_accepted;
}

/// Gives the share of mutations that were accepted.
double run_slice(const std::string& name, std::size_t mutations) {
  const Target& target = target_named(name);
  for (const std::string& input : project_files("tests/fuzz/saved/" + name)) {
    is_accepted_by(target, input);
  }
  Mutator mutator(target);
  double accepted = 0;
  for (std::size_t i = 0; i < mutations; ++i) {
    accepted += is_accepted_by(target, mutator.mutate(mutator.seeds[i % mutator.seeds.size()], i)) ? 1 : 0;
  }
  return accepted / static_cast<double>(mutations);
}

// A target that refused nearly everything would test only its first step.

TEST_CASE("mutated rules are checked or refused", "[rules]") { CHECK(run_slice("rules", 300) > 0.02); }

TEST_CASE("the engines agree on mutated rules", "[engines]") { CHECK(run_slice("engines", 200) > 0.3); }

TEST_CASE("mutated lists and scenarios are judged or refused", "[lists]") { CHECK(run_slice("lists", 120) > 0.1); }

TEST_CASE("mutated data is read or refused", "[data]") { CHECK(run_slice("data", 150) > 0.2); }

TEST_CASE("the seeds that were written for fuzzing are all accepted", "[seeds]") {
  for (const std::string name : {"rules", "engines", "lists", "data"}) {
    for (const std::string& seed : project_files("tests/fuzz/seeds/" + name)) {
      INFO(seed);
      CHECK(is_accepted_by(target_named(name), seed));
    }
  }
}

}  // namespace
}  // namespace drillbook::fuzz
