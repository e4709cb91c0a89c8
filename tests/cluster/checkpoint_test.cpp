#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "runtime/ir/serialise.h"
#include "tests/cluster/games.h"
#include "tools/cluster/checkpoint.h"

namespace drillbook::testing {
namespace {

using Catch::Contains;

const std::string short_battle = "battle brawl.drill yard.scenario --games 50 --checkpoint saved ";

struct Saved : Brawl {
  Saved() { REQUIRE(run(short_battle).status == 0); }

  std::string bytes() const { return read_file(folder() / "saved"); }

  void check_refused(const std::string& command, const std::string& code, const std::string& cause) const {
    const std::string before = bytes();
    const Result result = run(command + " --json");
    INFO(result);
    CHECK(result.status == 1);
    CHECK(result.json().at("diagnostics").at(0).at("code") == code);
    CHECK_THAT(result.err, Contains(cause));
    CHECK_FALSE(result.json().contains("outcomes"));
    CHECK(bytes() == before);
  }
};

TEST_CASE_METHOD(Brawl, "A checkpoint changes no output, whether it is new or finished") {
  const std::string command =
      GENERATE("sim 3d6 --within 1%", "odds '(n)d6' --for n in 1..4 --fractions",
               "battle brawl.drill yard.scenario --games 300 --for turns in 1..3", "worth brawl.drill --trials 300");
  const std::string plain = run(command + " --json").out;
  CHECK(ask(command).at("ok") == true);
  CHECK(run(command + " --json --checkpoint saved").out == plain);
  CHECK(run(command + " --json --checkpoint saved --threads 1").out == plain);
}

TEST_CASE_METHOD(Brawl, "A run that is killed twice goes on from where it was") {
  const std::string endless =
      "sh -c 'echo $$ >pid; exec drillbook sim 10d20.sum --trials 1e15 --threads 1 --checkpoint saved'";
  REQUIRE(kill_after_a_save(endless).status == 137);
  const std::uint64_t first = checkpoint().rounds.at(0).begun.trials;
  CHECK(first > 0);
  // More trials than any run could reach show that the second run builds on the file, and does not start again.
  constexpr std::uint64_t planted = 100'000'000'000'000;
  edit([](cluster::Checkpoint& checkpoint) { checkpoint.rounds.at(0).begun.trials += planted; });
  REQUIRE(kill_after_a_save(endless).status == 137);
  CHECK(checkpoint().rounds.at(0).begun.trials > first + planted);
}

TEST_CASE_METHOD(Saved, "A finished checkpoint is read and not worked out again") {
  edit([](cluster::Checkpoint& checkpoint) {
    checkpoint.rounds.at(0).findings.at(0) = ir::serialised(sample::Samples{.fault = Fault{Fault::Kind::overflow}});
  });
  CHECK(run(short_battle).status != 0);
}

TEST_CASE_METHOD(Saved, "A checkpoint is refused once anything that it rests on has changed") {
  SECTION("the rules") {
    change("brawl.drill", "costs 5", "costs 6");
    check_refused(short_battle, "checkpoint-stale", "the rules have changed");
  }
  SECTION("the scenario") {
    change("yard.scenario", "4 x lad", "3 x lad");
    check_refused(short_battle, "checkpoint-stale", "the scenario");
  }
  SECTION("the question") { check_refused(short_battle + "--players random", "checkpoint-stale", "another question"); }
  SECTION("the seed") { check_refused(short_battle + "--seed 2", "checkpoint-stale", "for seed 1, not 2"); }
  SECTION("the release") {
    edit([](cluster::Checkpoint& checkpoint) { checkpoint.identity.release = "0.0.1"; });
    check_refused(short_battle, "checkpoint-stale", "made by Drillbook 0.0.1");
  }
}

TEST_CASE_METHOD(Saved, "A file that is no whole checkpoint is refused and left alone") {
  SECTION("cut short") {
    write("saved", bytes().substr(0, bytes().size() - 1));
    check_refused(short_battle, "checkpoint-unreadable", "damaged");
  }
  SECTION("a later format") {
    change("saved", "format 1", "format 2");
    check_refused(short_battle, "checkpoint-unreadable", "only format 1");
  }
  SECTION("someone's notes") {
    write("saved", "Buy more dice.\n");
    check_refused(short_battle, "checkpoint-unreadable", "some other kind of file");
  }
}

TEST_CASE("No flipped bit and no early end passes for a checkpoint") {
  const cluster::Identity identity{"1.0", "sim d6", 1, 7};
  const std::string whole = cluster::checkpoint_bytes({identity, {{5, {"one", "two"}, {{{{3}, 9}}, 9}}}});
  CHECK(cluster::read_checkpoint(whole, "", identity).rounds.at(0).begun.trials == 9);
  for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    std::string flipped = whole;
    flipped[bit / 8] = static_cast<char>(flipped[bit / 8] ^ (1 << (bit % 8)));
    CHECK_THROWS_AS(cluster::read_checkpoint(flipped, "", identity), cluster::Refusal);
    CHECK_THROWS_AS(cluster::read_checkpoint(whole.substr(0, bit / 8), "", identity), cluster::Refusal);
  }
}

TEST_CASE_METHOD(Brawl, "A checkpoint that could never be saved is refused before any work") {
  CHECK(run("sim d6 --checkpoint nowhere/saved").status == 2);
  CHECK(run("sim d6 --checkpoint .").status == 2);
  CHECK(run("sim 'd6 > n' --for n in 1..2 --csv both.csv --checkpoint ./both.csv").status == 2);
}

TEST_CASE_METHOD(Brawl, "A run outlives a disk that is too full for its checkpoint") {
  const std::string command = "drillbook sim d1000 --trials 20000";
  const Result result = shell(fmt::format("(ulimit -f 1; {} --json --checkpoint saved) | cat", command));
  INFO(result);
  CHECK(result.json().at("diagnostics").at(0).at("code") == "checkpoint-not-saved");
  CHECK(result.json().at("trials") == 20000);
  CHECK(shell(command + " --checkpoint saved").out == shell(command).out);
}

}  // namespace
}  // namespace drillbook::testing
