#include <catch2/catch.hpp>

#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

const std::string untidy = "enum A {\na   \n}\n";
const std::string tidied = "enum A {\n  a\n}\n";

std::string as_utf16(const std::string& ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : ascii) {
    bytes += {letter, '\0'};
  }
  return bytes;
}

TEST_CASE_METHOD(Scratch, "fmt mends a folder, and touches only what changes") {
  write("game/deep/a.drill", untidy);
  write("game/b.drill", tidied);
  write("game/notes.txt", untidy);
  const auto long_ago = fs::last_write_time(folder() / "game/b.drill") - std::chrono::hours(1);
  fs::last_write_time(folder() / "game/b.drill", long_ago);

  const Result checked = run("fmt game --check --json");
  CHECK(checked.status == 1);
  CHECK(checked.json().at("changed") == Json{"game/deep/a.drill"});
  CHECK(read_file(folder() / "game/deep/a.drill") == untidy);

  CHECK(ask("fmt game").at("files") == 2);
  CHECK(read_file(folder() / "game/deep/a.drill") == tidied);
  CHECK(read_file(folder() / "game/notes.txt") == untidy);
  CHECK((fs::last_write_time(folder() / "game/b.drill") == long_ago));
  CHECK(run("fmt game --check").status == 0);
  CHECK(run("fmt game --with variant.drill").status == 2);
}

TEST_CASE_METHOD(Scratch, "fmt keeps line ends, encoding and its mark") {
  const auto [before, after] = GENERATE(table<std::string, std::string>({
      {"enum A {\r\na\r\n}", "enum A {\r\n  a\r\n}\r\n"},
      {"enum A {\ra\r}\r", "enum A {\r  a\r}\r"},
      {"\xEF\xBB\xBF" + untidy, "\xEF\xBB\xBF" + tidied},
      {"# caf\xE9 \x80\n" + untidy, "# caf\xE9 \x80\n" + tidied},
      {as_utf16(untidy), as_utf16(tidied)},
  }));
  write("a.drill", before);
  CHECK(run("fmt - < a.drill").out == after);
  CHECK(run("fmt a.drill").status == 0);
  CHECK(read_file(folder() / "a.drill") == after);
}

TEST_CASE_METHOD(Scratch, "fmt keeps permissions and symbolic links") {
  write("real/a.drill", untidy);
  CHECK(shell("chmod 640 real/a.drill && ln -s real/a.drill link.drill && drillbook fmt link.drill").status == 0);
  CHECK(fs::is_symlink(folder() / "link.drill"));
  CHECK(read_file(folder() / "real/a.drill") == tidied);
  CHECK(shell("stat -c %a real/a.drill; ls -A real").out == "640\na.drill\n");
}

TEST_CASE_METHOD(Scratch, "fmt leaves alone what it cannot keep, and goes on to the rest") {
  const std::string text = GENERATE("enum A {\na  \n"s, "# \x81\n" + untidy);
  write("a.drill", text);
  write("b.drill", untidy);
  const Result result = run("fmt a.drill b.drill --json");
  CHECK(result.status == 1);
  CHECK(contains(result.out, "not-formatted"));
  CHECK(read_file(folder() / "a.drill") == text);
  CHECK(read_file(folder() / "b.drill") == tidied);
}

TEST_CASE_METHOD(Scratch, "A write that is cut short loses nothing") {
  const std::string text = "# " + std::string(20000, 'x') + "\n" + untidy;
  write("a.drill", text);
  // Past the limit on a file's size, a program is killed, or else its write fails.
  CHECK(shell(GENERATE("", "trap '' XFSZ; ") + "ulimit -c 0; ulimit -f 8; drillbook fmt a.drill"s).status != 0);
  CHECK(read_file(folder() / "a.drill") == text);
}

}  // namespace
}  // namespace drillbook::testing
