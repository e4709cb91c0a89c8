#include <catch2/catch.hpp>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

#include "tests/diff/game.h"

namespace drillbook::testing {
namespace {

namespace fs = std::filesystem;

class Watching : public Scratch {
 protected:
  /// The timeout only turns a hang into a failure.
  void start(const std::string& arguments) {
    const std::string command = "cd " + shell_word(folder()) + " && timeout 60 " + shell_word(DRILLBOOK_PROGRAM) +
                                " watch " + arguments + " 2>../err";
    output_.reset(popen(command.c_str(), "r"));
    REQUIRE(output_ != nullptr);
  }

  std::string read_until(const std::string& ending) {
    std::string text;
    while (!text.ends_with(ending)) {
      const int letter = std::fgetc(output_.get());
      if (letter == EOF) {
        FAIL("it stopped after: " << text);
      }
      text += static_cast<char>(letter);
    }
    return text;
  }

  Json next() { return Json::parse(read_until("\n")); }

  void save_by_rename(const std::string& name, const std::string& text) const {
    write("swap", text);
    fs::rename(folder() / "swap", folder() / name);
  }

 private:
  struct Close {
    void operator()(std::FILE* stream) const { pclose(stream); }
  };
  std::unique_ptr<std::FILE, Close> output_;
};

std::string with_armour(const std::string& armour) {
  return edited(game, "| 5      | 30", "| " + armour + "      | 30");
}

TEST_CASE_METHOD(Watching, "watch: every way of saving is noticed") {
  write("main.drill", "ruleset main extends \"game.drill\"\n");
  write("game.drill", game);
  start("main.drill --json --saves 3");
  CHECK(mean_of(next(), "Militia", "after") == Approx(2.0 / 6));

  const auto first_written = fs::last_write_time(folder() / "game.drill");
  write("game.drill", with_armour("4"));
  fs::last_write_time(folder() / "game.drill", first_written);
  CHECK(mean_of(next(), "Militia", "after") == Approx(3.0 / 6));

  save_by_rename("game.drill", with_armour("3"));
  const Json renamed = next();
  CHECK(mean_of(renamed, "Militia", "before") == Approx(3.0 / 6));
  CHECK(mean_of(renamed, "Militia", "after") == Approx(4.0 / 6));

  fs::remove(folder() / "game.drill");
  write("game.drill", with_armour("2"));
  CHECK(mean_of(next(), "Militia", "after") == Approx(5.0 / 6));
}

TEST_CASE_METHOD(Watching, "watch: a broken save keeps the last results, and a missing file is waited for") {
  write("game.drill", game);
  start("game.drill --json --saves 4");
  const Json first = next();

  save_by_rename("game.drill", game + "import \"more.drill\"\n");
  const Json broken = next();
  CHECK(broken["ok"] == false);
  CHECK(broken["diagnostics"][0]["code"] == "file-missing");
  CHECK(broken["questions"] == first["questions"]);

  save_by_rename("more.drill", "units Unit from \"more.csv\"\nquestion \"Ogre\": strike(ogre, guards)\n");
  CHECK(next()["ok"] == false);

  save_by_rename("more.csv", "id,attacks,armour\nogre,3,4\n");
  const Json mended = next();
  CHECK(titled(mended, "Ogre")["status"] == "added");
  CHECK(titled(mended, "Militia")["status"] == "unchanged");

  save_by_rename("more.csv", "id,attacks,armour\nogre,6,4\n");
  const Json last = next();
  CHECK(mean_of(last, "Ogre", "after") == Approx(2));
  CHECK(titled(last, "Ogre")["reused"] == false);
  CHECK(titled(last, "Militia")["reused"] == true);
}

TEST_CASE_METHOD(Watching, "watch: it may start on broken rules") {
  write("game.drill", edited(game, "target.armour", "target.armor"));
  start("game.drill 'strike(militia, guards)' --saves 2");
  read_until("mends this.\n");
  save_by_rename("game.drill", game);
  read_until("strike(militia, guards): mean 0.3333\n");
  save_by_rename("game.drill", with_armour("4"));
  CHECK_THAT(read_until("through unit guards (game.drill:23)\n"), Catch::Contains("mean 0.3333 -> 0.5"));
}

TEST_CASE_METHOD(Watching, "watch: it does not wait on a slip in the command line") {
  write("game.drill", game);
  const std::string operands = GENERATE("nowhere", "gmae.drill", "game.drill --with nothing");
  CHECK(shell("timeout 60 drillbook watch " + operands).status == 1);
}

TEST_CASE_METHOD(Watching, "watch: each line of JSON is a save, even the last") {
  write("game.drill", game);
  const Result result = run("watch game.drill --saves 0 --json");
  REQUIRE(lines_of(result.out).size() == 1);
  CHECK(result.json()["save"] == 0);
}

}  // namespace
}  // namespace drillbook::testing
