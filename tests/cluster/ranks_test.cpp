// Two real ranks, on loopback.
#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <filesystem>

#include "tests/cluster/games.h"

namespace drillbook::testing {
namespace {

namespace fs = std::filesystem;

std::string script(const std::string& name) { return shell_word(Path(DRILLBOOK_SOURCE_DIR) / "tests/cluster" / name); }

struct Ranks : Brawl {
  /// The start of a command, which ends in mpirun's arguments.
  std::string mpirun() const {
    REQUIRE(shell("[ $(id -u) != 0 ] || chown -R nobody .").status == 0);
    return script("loopback");
  }

  /// False after saying that the test is skipped.
  bool stage() const {
    if (std::string_view(DRILLBOOK_MPI_PROGRAM).empty() || shell("command -v mpirun").status != 0) {
      WARN("Skipped: Open MPI is absent.");
      return false;
    }
    fs::permissions(folder().parent_path(), fs::perms::others_exec, fs::perm_options::add);
    REQUIRE(shell(fmt::format("{} {} ../bin", script("stage"), shell_word(DRILLBOOK_MPI_PROGRAM))).status == 0);
    return true;
  }

  std::string program() const { return shell_word(folder().parent_path() / "bin/drillbook-mpi"); }

  Result on_two(const std::string& arguments) const {
    return shell(fmt::format("{} -n 2 {} {}", mpirun(), program(), arguments));
  }

  void check_alike(const std::string& arguments, int status) const {
    INFO(arguments);
    const Result alone = run(arguments);
    const Result shared = on_two(arguments);
    INFO(alone);
    CHECK(alone.status == status);
    CHECK(shared.status == status);
    CHECK(shared.out == alone.out);
    CHECK(shared.err == alone.err);
  }
};

TEST_CASE_METHOD(Ranks, "Two ranks print what one process prints") {
  if (!stage()) {
    return;
  }
  for (const char* arguments : {
           "sim '4d6.highest(3)' --trials 300000 --seed 5",
           "sim '3d6 >= n' --for n in 3..18 --trials 5000 --json",
           "odds '(n)d6.count(>= 5)' --for n in 1..12 --fractions --json",
           "odds brawl.drill 'tussle(a, b)' --for a in folk --for b in folk --json",
           "battle brawl.drill yard.scenario --games 3000 --json",
           "battle brawl.drill yard.scenario --games 400 --for turns in 1..3 --json",
           "worth brawl.drill --trials 500 --json",
           "worth brawl.drill club --scenario yard.scenario --games 500",
       }) {
    check_alike(arguments, 0);
  }
}

TEST_CASE_METHOD(Ranks, "Two ranks tell an error once, with the status of one process") {
  if (!stage()) {
    return;
  }
  check_alike("sim d6 --trails 5", 2);
  check_alike("sim missing.drill d6", 1);
  check_alike("sim d1000000 --trials 20000 --max-memory 1", 3);
  change("brawl.drill", "bad_luck -> int = 0", "bad_luck -> int = 1");
  check_alike("battle brawl.drill yard.scenario --json", 1);
}

TEST_CASE_METHOD(Ranks, "Only rank 0 needs the rules") {
  if (!stage()) {
    return;
  }
  const std::string arguments = "battle brawl.drill yard.scenario --json";
  const std::string alone = run(arguments).out;
  // Rank 0 locks the door behind it. The other starts once it cannot get in, from a copy with no library beside it.
  write("lead.sh", R"(cd vault/rules && chmod 0 .. && exec "$@")");
  write("hand.sh", R"(cd empty && while [ -r ../vault/rules/brawl.drill ]; do sleep 0.01; done; exec "$@")");
  REQUIRE(shell("mkdir -p vault/rules empty && mv brawl.drill yard.scenario vault/rules && cp ../bin/drillbook-mpi .")
              .status == 0);
  const Result shared = shell(fmt::format("{0} -n 1 sh lead.sh {1} {2} : -n 1 sh hand.sh ../drillbook-mpi {2}",
                                          mpirun(), program(), arguments));
  fs::permissions(folder() / "vault", fs::perms::owner_all);
  INFO(shared);
  CHECK(shared.status == 0);
  CHECK(shared.out == alone);
}

TEST_CASE_METHOD(Ranks, "Losing a rank ends the run, and leaves exactly the first trials on record") {
  if (!stage()) {
    return;
  }
  const std::string question = "sim '40d20.highest(20)' --engine interpreter --threads 1 ";
  write("rank.sh", R"([ "$OMPI_COMM_WORLD_RANK" = 0 ] || echo $$ >pid; exec "$@")");
  const Result killed = kill_after_a_save(
      fmt::format("{} -n 2 sh rank.sh {} {} --trials 1e15 --checkpoint saved", mpirun(), program(), question));
  INFO(killed);
  REQUIRE(killed.status == 137);
  const sample::Samples begun = checkpoint().rounds.at(0).begun;
  const Json alone = ask(question + fmt::format("--trials {}", begun.trials));
  REQUIRE(alone.at("outcomes").size() == begun.outcomes.size());
  for (const auto& [words, count] : begun.outcomes) {
    CHECK(outcome(alone, words.at(0)).at("count") == count);
  }
}

TEST_CASE_METHOD(Ranks, "A killed sweep of battles resumes, on one process or two, to the same output") {
  if (!stage()) {
    return;
  }
  // The ranks are held still for most of the time, so that a save falls due in mid-run even on a fast machine.
  const std::string sweep =
      "battle brawl.drill yard.scenario --for turns in 1..3 --games 60000 --engine interpreter "
      "--threads 1 --json ";
  write("rank.sh", R"sh(if [ "$OMPI_COMM_WORLD_RANK" = 1 ]; then
  echo $$ >other
else
  echo $$ >pid
  (until [ -s saved ] || ! kill -0 $$; do sleep 0.01; done
   both="$$ $(cat other)"
   while kill -STOP $both && sleep 0.25; kill -CONT $both && kill -0 $$; do sleep 0.02; done) >/dev/null 2>&1 &
fi
exec "$@")sh");
  const Result killed =
      kill_after_a_save(fmt::format("{} -n 2 sh rank.sh {} {} --checkpoint saved", mpirun(), program(), sweep));
  INFO(killed);
  REQUIRE(killed.status == 137);
  CHECK(checkpoint().rounds.at(0).findings.size() < 3);
  fs::copy_file(folder() / "saved", folder() / "copy");
  const std::string unbroken = run(sweep).out;
  CHECK(on_two(sweep + "--checkpoint saved").out == unbroken);
  CHECK(run(sweep + "--checkpoint copy").out == unbroken);
}

}  // namespace
}  // namespace drillbook::testing
