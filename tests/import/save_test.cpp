#include <catch2/catch.hpp>

#include "tests/tools/harness.h"
#include "tools/battlescribe/messages.h"
#include "tools/battlescribe/save_package.h"

namespace drillbook::testing {
namespace {

using battlescribe::save_package;
using Paths = std::vector<std::string>;

TEST_CASE("importing again changes only what an import wrote and nobody edited") {
  const Scratch scratch;
  const Path out = scratch.folder() / "out";
  save_package(out, {{"a", "1"}, {"same", "1"}, {"edited", "1"}, {"in/gone", "1"}, {"adopted", "1"}, {"l.army", "1"}});
  for (const char* name : {"edited", "adopted", "mine", "clash"}) {
    scratch.write(Path("out") / name, "my work");
  }
  const std::vector<translate::File> files{{"a", "2"}, {"same", "1"}, {"edited", "2"}, {"clash", "2"}};
  const battlescribe::Changes changes = save_package(out, files);
  CHECK(changes.written == Paths{"a"});
  CHECK(changes.unchanged == Paths{"same"});
  CHECK(changes.removed == Paths{"in/gone"});
  CHECK(changes.kept == Paths{"edited", "clash", "adopted"});
  CHECK(save_package(out, files).kept == Paths{"edited", "clash"});
  CHECK(read_file(out / "a") == "2");
  CHECK(read_file(out / "l.army") == "1");
  CHECK_FALSE(std::filesystem::exists(out / "in/gone"));
  for (const char* name : {"edited", "adopted", "mine", "clash"}) {
    CHECK(read_file(out / name) == "my work");
  }
}

TEST_CASE("a failure part-way leaves the folder as it was") {
  const Scratch scratch;
  const Path out = scratch.folder() / "out";
  save_package(out, {{"a", "1"}});
  scratch.write("out/blocked", "a file, where a folder is needed");
  const std::string listing = "find out | sort; cat out/a out/.imported";
  const std::string before = scratch.shell(listing).out;
  std::string_view code;
  try {
    save_package(out, {{"a", "2"}, {"new/b", "2"}, {"blocked/c", "2"}});
  } catch (const battlescribe::Refusal& refusal) {
    code = refusal.diagnostic.code;
  }
  CHECK(code == "import-not-saved");
  CHECK(scratch.shell(listing).out == before);
}

TEST_CASE("nothing outside the folder is written or removed") {
  const Scratch scratch;
  const Path out = scratch.folder() / "out";
  save_package(out, {{"a", "1"}});
  REQUIRE(scratch.shell("cp out/a other && sed -i 's| a$| ../other|' out/.imported && ln -s .. out/up").status == 0);
  CHECK(save_package(out, {{"up/new", "2"}}).kept == Paths{"up/new"});
  CHECK(read_file(scratch.folder() / "other") == "1");
  CHECK_FALSE(std::filesystem::exists(scratch.folder() / "new"));
  CHECK_THROWS_AS(save_package(out, {{"../new", "2"}}), battlescribe::Refusal);
}

}  // namespace
}  // namespace drillbook::testing
