// Each command that writes files meets a full disk, a closed pipe and a kill.
#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <csignal>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tests/import/samples.h"
#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

using Disk = std::map<std::string, std::string>;

constexpr std::string_view truce = R"(ruleset truce
import battlefield
type Unit { points: int }
army kids
units Unit for kids {
  | id  | name | points |
  | kid | Kid  | 1      |
}
procedure deploy(unit: Unit, spot: Spot) -> Piece = new_piece(spot, 4cm, 2cm, 1)
procedure play -> Player? {
  show_phase("Talks")
  return none
}
)";

struct Writer {
  std::string before;  // Leaves what the command is to replace.
  std::string arguments;
  bool changes_files_in_turn = false;
};

std::vector<Writer> writers() {
  const std::string grid = "odds 'd6 + n' --for n in 1..30";
  const std::string next_version = "drillbook add ./duel && sed -i s/1.0/2.0/ duel/*.drill";
  return {
      {"", "fmt duel/duel.drill"},
      {"", "new game"},
      {"", "new house --extends duel/duel.drill"},
      {"echo old >a.csv", grid + " --csv a.csv"},
      {"echo old >a.svg", grid + " --svg a.svg"},
      {"echo old >a.csv && drillbook new game", "worth game.drill --csv a.csv"},
      {"echo old >a.html",
       "battle truce.drill field.scenario --trials 1 --seed 1 --engine interpreter --replay a.html"},
      {"echo old >a.html && drillbook new game", "sheet game.drill --out a.html"},
      {"echo old >a.html", "serve duel/duel.drill --export a.html"},
      {"echo old >a.zip", "pack duel --out a.zip"},
      {"echo old >a.lock && drillbook add ./duel", "lock a.lock"},
      {"", "add ./duel"},
      {next_version, "update duel"},
      {"drillbook import data --out town && sed -i s/30.0/35.0/ data/*.cat", "import data --out town", true},
  };
}

bool is_hidden(const std::string& name) { return name.starts_with('.') || contains(name, "/."); }

Disk visible(Disk disk) {
  std::erase_if(disk, [](const auto& file) { return is_hidden(file.first); });
  return disk;
}

/// A folder in which a command can be run again and again from the same start.
class Trial : public Scratch {
 public:
  explicit Trial(const Writer& writer) : command_("drillbook " + writer.arguments) {
    write("duel/duel.drill", "ruleset duel version \"1.0\"\nimport \"more.drill\"\nquestion \"Two dice\": 2d6  \n");
    write("duel/more.drill", "# Version 1.0\n");
    write("truce.drill", truce);
    write("field.scenario",
          "Field\nTable: 60cm x 60cm\nTurns: 1\n\nSide South: kids\nKid, at 30cm 10cm\n\n"
          "Side North: kids\nKid, at 30cm 50cm\n");
    write("data/game.gst", system_xml());
    write("data/town.cat", catalogue_xml());
    write("data/watch.ros", roster_xml());
    must("mkdir -p ../temporary home/rulesets && touch home/rulesets/.lock");
    must(writer.before);
    must("cp -a . ../start");
    old = disk();
    must(command_);
    fresh = disk();
    REQUIRE(old != fresh);
  }

  /// In `form`, {} stands for the command.
  Result from_start(const std::string& form) const {
    return shell("find . -mindepth 1 -delete; rm -f ../struck; cp -a ../start/. .; export TMPDIR=../temporary; " +
                 fmt::format(fmt::runtime(form), command_));
  }

  /// `mishap` is a setting of mishap/mishap.cpp.
  Result with_mishap(const std::string& mishap, int call) const {
    return from_start(fmt::format("{}={} MISHAP_MARK=../struck LD_PRELOAD={} {{}}", mishap, call,
                                  shell_word(DRILLBOOK_MISHAP_LIBRARY)));
  }

  bool was_struck() const { return exists(folder() / "../struck"); }

  void run_again() const { shell(command_); }

  Disk disk() const {
    Disk files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder())) {
      if (entry.is_regular_file()) {
        files[entry.path().lexically_relative(folder())] = read_file(entry.path());
      }
    }
    return files;
  }

  /// The names of the files that are not as expected, which say more in a failure than their contents would.
  std::string differences_from(const Disk& expected, bool counts_hidden = true) const {
    std::string names;
    const Disk found = disk();
    Disk all = found;
    all.insert(expected.begin(), expected.end());
    for (const auto& [name, bytes] : counts_hidden ? all : visible(all)) {
      names += found.contains(name) && expected.contains(name) && expected.at(name) == bytes ? "" : name + " ";
    }
    return names;
  }

  void check_old_or_fresh(bool file_by_file) const {
    Disk expected = differences_from(old, false).empty() ? old : fresh;
    for (const auto& [name, bytes] : disk()) {
      if (file_by_file && old.contains(name) && old.at(name) == bytes) {
        expected[name] = bytes;
      }
    }
    CHECK_THAT(differences_from(expected, false), Catch::Equals(""));
  }

  Disk old;
  Disk fresh;

 private:
  void must(const std::string& command) const {
    const Result result = shell(command);
    INFO(command << "\n" << result);
    REQUIRE(result.status == 0);
  }

  std::string command_;
};

void check_refusal(const Trial& trial, const Result& result, const std::string& cause) {
  INFO(result);
  CHECK(result.status == 3);
  CHECK_THAT(result.out + result.err, Catch::Contains(cause) && !Catch::Contains("fault in Drillbook"));
  CHECK_THAT(trial.differences_from(trial.old), Catch::Equals(""));
}

void check_full_disk(const Trial& trial) {
  // This is `ulimit -f`, in bytes. Messages go through a pipe, which the cap does not bind.
  check_refusal(trial,
                trial.from_start("{{ prlimit --fsize=32 {}; echo $? >../status; }} 2>&1 | cat; exit $(cat ../status)"),
                "File too large");
  for (int call = 1;; ++call) {
    CAPTURE(call);
    const Result result = trial.with_mishap("FULL_AT", call);
    if (!trial.was_struck()) {
      CHECK(call > 1);
      return;
    }
    check_refusal(trial, result, "No space left");
  }
}

void check_kills(const Trial& trial, const Writer& writer) {
  for (int call = 1;; ++call) {
    const Result result = trial.with_mishap("KILL_AT", call);
    CAPTURE(call, result);
    if (!trial.was_struck()) {
      CHECK(call > 1);
      return;
    }
    CHECK(result.status == 128 + SIGKILL);
    trial.check_old_or_fresh(writer.changes_files_in_turn);
    // The next run finishes the job, and clears away any draft.
    trial.run_again();
    CHECK_THAT(trial.differences_from(trial.fresh), Catch::Equals(""));
  }
}

void check_lost_output(const Trial& trial, const Writer& writer) {
  const Result unread = trial.from_start("mkfifo ../pipe; exec 3<>../pipe 4>../pipe 3<&-; {} >&4 2>&4");
  CHECK(unread.status == 0);
  CHECK_THAT(trial.differences_from(trial.fresh), Catch::Equals(""));

  const Result full = trial.from_start("{} >/dev/full");
  INFO(full);
  CHECK(full.status == 3);
  CHECK_THAT(full.err, Catch::Contains("could not be written"));
  trial.check_old_or_fresh(writer.changes_files_in_turn);
}

TEST_CASE("No mishap leaves half a file") {
  const Writer writer = GENERATE(from_range(writers()));
  INFO(writer.arguments);
  const Trial trial(writer);
  check_full_disk(trial);
  check_kills(trial, writer);
  check_lost_output(trial, writer);
}

TEST_CASE("A checkpoint can be resumed after a mishap at any step of saving it") {
  const std::string question = "sim d1000 --trials 2000 --seed 1";
  const Trial trial({"", question + " --checkpoint saved"});
  const std::string answer = trial.run(question).out;
  const std::string mishap = GENERATE("KILL_AT", "FULL_AT");
  for (int call = 1;; ++call) {
    const Result result = trial.with_mishap(mishap, call);
    CAPTURE(mishap, call, result);
    if (!trial.was_struck()) {
      CHECK(call > 1);
      return;
    }
    CHECK(result.status == (mishap == "KILL_AT" ? 128 + SIGKILL : 3));
    CHECK(trial.run(question + " --checkpoint saved").out == answer);
  }
}

}  // namespace
}  // namespace drillbook::testing
