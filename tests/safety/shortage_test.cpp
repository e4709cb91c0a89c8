// The machine runs out of memory, stack or threads before any limit of Drillbook's own is met.
#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <string>

#include "tests/safety/numbered_lines.h"
#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

using Catch::Contains;

/// Each new thread asks for a stack that is larger than all the memory allowed.
constexpr const char* no_threads = "ulimit -s 2000000; ulimit -v 1000000; ulimit -t 120; ";
constexpr const char* two_threads = "ulimit -s 300000; ulimit -v 1000000; ulimit -t 120; ";

std::string capped(int megabytes, const std::string& arguments) {
  return fmt::format("ulimit -c 0; ulimit -t 120; ulimit -v {}; drillbook {}", megabytes * 1024, arguments);
}

/// Below this, the system cannot load the program at all.
int least_megabytes(const Scratch& scratch) {
  int megabytes = 8;
  while (megabytes < 1024 && scratch.shell(capped(megabytes, "--version")).status != 0) {
    megabytes += 2;
  }
  return megabytes;
}

TEST_CASE_METHOD(Scratch, "Under any cap on memory, a command gives its answer or says that memory ran out") {
  const int least = least_megabytes(*this);
  REQUIRE(run("new game").status == 0);
  for (const std::string arguments :
       {"test game.drill", "odds game.drill --exact", "odds 'd6 + n' --for n in 1..4 --threads 4",
        "sim game.drill 'attack(red.guards, blue.guards)' --engine jit --threads 4 --trials 10000 --seed 1"}) {
    const Result free = run(arguments);
    REQUIRE(free.status == 0);
    for (const int spare : {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 256}) {
      const Result result = shell(capped(least + spare, arguments));
      CAPTURE(arguments, least, spare, result);
      if (result.status == 0 || spare == 256) {
        CHECK(result.out == free.out);
      } else {
        CHECK(result.status == 3);
        CHECK_THAT(result.err, Contains("memory"));
      }
    }
  }
}

TEST_CASE_METHOD(Scratch, "Work that outgrows a cap on memory says so") {
  const int megabytes = least_megabytes(*this) + 32;
  for (const std::string arguments :
       {"odds '[d1000, d1000, d1000]' --exact", "sim d1000000000000 --trials 1e9 --threads 2",
        "sim '(d6..400000000).sorted' --engine jit --max-items 1e9 --max-steps 1e10 --max-memory 100000"}) {
    const Result result = shell(capped(megabytes, arguments));
    CAPTURE(arguments, result);
    CHECK(result.status == 3);
    CHECK_THAT(result.err, Contains("this machine ran out of memory"));
  }
}

// How much stack a level takes depends on the compiler that built the program, so this may fit.
TEST_CASE_METHOD(Scratch, "Rules that nest deeper than a capped stack allows do not crash") {
  write("deep.drill",
        "value v0 -> int = 0\n" + numbered_lines("value v{0} -> int = v{1}" + numbered_lines(" + 1", 9000) + "\n", 2));
  const Result result = shell(capped(least_megabytes(*this) + 32, "odds deep.drill v2"));
  CAPTURE(result);
  CHECK((result.status == 0 ? contains(result.out, "18000") : result.status == 3 && contains(result.err, "memory")));
}

TEST_CASE_METHOD(Scratch, "Work that could be shared gives the same answer when no thread is to be had") {
  for (const std::string arguments :
       {"sim 3d6 --engine jit --trials 1000000 --seed 1 --threads 4", "odds 'd6 + n' --for n in 1..4 --threads 4"}) {
    const Result result = shell(no_threads + ("drillbook " + arguments));
    CAPTURE(arguments, result);
    CHECK(result.status == 0);
    CHECK(result.out == run(arguments).out);
  }
}

TEST_CASE_METHOD(Scratch, "Work that needs a thread says that none is to be had") {
  INFO("out-of-threads");
  REQUIRE(run("new game").status == 0);
  const std::string serve = "timeout 20 drillbook serve game.drill --port 0";
  for (const std::string& command :
       {no_threads + std::string("drillbook sim 3d6 --checkpoint saved"), no_threads + serve, two_threads + serve}) {
    const Result result = shell(command);
    CAPTURE(command, result);
    CHECK(result.status == 3);
    CHECK_THAT(result.err, Contains("another thread"));
  }
}

}  // namespace
}  // namespace drillbook::testing
