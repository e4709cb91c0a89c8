// Each limit, passed by the real program under a cap on memory. A flag lowers one only where its default is costly.
#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <string>
#include <vector>

#include "tests/safety/numbered_lines.h"
#include "tests/tools/harness.h"
#include "tools/archive/zip.h"

namespace drillbook::testing {
namespace {

struct Excess {
  std::string command;
  std::string code;
  std::string words;  // Of the message, which tell this limit from others of the same code.
  std::vector<archive::Member> files = {};
  int megabytes = 512;
};

void expect_refusals(const std::vector<Excess>& excesses) {
  for (const Excess& excess : excesses) {
    const Scratch scratch;
    for (const archive::Member& file : excess.files) {
      scratch.write(file.name, file.bytes);
    }
    // The cap on seconds only turns a hang into a failure.
    const Result result =
        scratch.shell(fmt::format("ulimit -v {}; ulimit -t 120; {} --json", excess.megabytes * 1024, excess.command));
    INFO(excess.code << ", " << excess.words << ": " << excess.command << "\n" << result);
    CHECK(result.status == 3);
    CHECKED_IF(Json::accept(result.out)) {
      const Json first = result.json().at("diagnostics").at(0);
      CHECK(first.at("code") == excess.code);
      CHECK_THAT(first.at("message"), Catch::Contains(excess.words));
    }
  }
}

Excess excessive_rules(const std::string& code, const std::string& words, const std::string& rules,
                       const std::string& table = "") {
  return {"drillbook check a.drill", code, words, {{"a.drill", "ruleset a\n" + rules}, {"t.csv", table}}};
}

Excess excessive_run(const std::string& code, const std::string& words, const std::string& rules) {
  return {"drillbook sim a.drill 'q()' --trials 1 --engine jit", code, words, {{"a.drill", rules}}};
}

/// 70 files, each of which names the one before.
Excess excessive_chain(const std::string& keyword, const std::string& pattern) {
  Excess excess{"drillbook check f70.drill", "file-chain-too-long", "`" + keyword + "`", {{"f0.drill", ""}}};
  for (int number = 1; number <= 70; ++number) {
    excess.files.push_back({fmt::format("f{}.drill", number), fmt::format(fmt::runtime(pattern), number, number - 1)});
  }
  return excess;
}

std::string megabytes_of(std::size_t megabytes, char letter) { return std::string(megabytes << 20, letter); }

std::string sum_of_ones(int ones) { return numbered_lines(" + 1", ones); }

TEST_CASE("Limits on files") {
  const std::string table = "table t(key: int) -> int from \"t.csv\"\n";
  const std::string tables = numbered_lines("table t{0}(key: int) -> int from \"t.csv\"\n", 200);
  expect_refusals({
      {"truncate -s 10G a.drill; drillbook check a.drill", "file-too-large", "16 MB"},
      excessive_rules("ruleset-too-large", "64 MB", tables, "key,n\n1,2\n" + megabytes_of(15, ' ')),
      excessive_chain("import", "import \"f{1}.drill\"\n"),
      excessive_chain("extends", "ruleset f{0} extends \"f{1}.drill\"\n"),
      excessive_rules("too-many-cells", "1000000 cells", table, megabytes_of(15, ',')),
      excessive_rules("too-many-cells", "1000000 cells", table, numbered_lines("1,1,1,1\n", 250'001)),
      excessive_rules("ruleset-too-large", "2000000 cells", tables, "key,n\n" + numbered_lines("{0},1\n", 100'000)),
  });
}

TEST_CASE("Limits on the shape of rules") {
  const std::string keys = "| k0" + numbered_lines(" | k{0}", 7);
  expect_refusals({
      excessive_rules("syntax-too-deep", "200",
                      "value v = " + std::string(100'000, '(') + "1" + std::string(100'000, ')')),
      excessive_rules("syntax-chain-too-long", "10000", "value v = 1" + sum_of_ones(10'001)),
      excessive_rules("declaration-too-long", "2000000", "value v = [" + numbered_lines("1,", 1'000'000) + "]"),
      excessive_rules("calls-too-deep", "2000",
                      "value v0 -> int = 0\n" + numbered_lines("value v{0} -> int = v{1}\n", 2001)),
      {"drillbook check a.drill",
       "calls-too-deep",
       "25000",
       {{"a.drill", "value v3 = v2" + sum_of_ones(9000) + "\nvalue v2 = v1" + sum_of_ones(9000) + "\nvalue v1 = 0" +
                        sum_of_ones(9000)}},
       2048},
      excessive_rules("record-too-large", "2000",
                      "type T0 { a: int }\n" + numbered_lines("type T{0} {{ a: T{1}, b: T{1} }}\n", 60)),
      excessive_rules("ruleset-too-large", "1000000 items", "type Unit { marks: [int] }\nunits Unit from \"t.csv\"\n",
                      "id,marks\n" + numbered_lines("u{0},1..9000\n", 5000)),
      excessive_rules("table-too-large", "1000000",
                      "table t(k0: int" + numbered_lines(", k{0}: int", 7) + ") -> int {\n" + keys + " | n |\n" +
                          numbered_lines("| 1, 3, 5, 7 ", 8) + "| 0 |\n}\n"),
      excessive_run("program-too-deep", "25000",
                    "value v0 -> int = 0\nprocedure q() -> int { return v3 }\n" +
                        numbered_lines("value v{0} -> int = v{1}" + sum_of_ones(9000) + "\n", 3)),
      excessive_run("program-too-large", "1000000",
                    "procedure q() -> int {\nlet a0 = [1]\n" + numbered_lines("let a{0} = [a{1}, a{1}]\n", 60) +
                        "return a60.size\n}\n"),
  });
}

TEST_CASE("Limits on a run") {
  for (const std::string command : {"roll", "odds --exact", "sim --engine interpreter", "sim --engine jit"}) {
    const std::string program = "drillbook " + command;
    expect_refusals({
        {program + " '(1000000 + d6)d6.sum'", "too-many-dice", "1000000"},
        {program + " '(d6..9000000000000).sorted'", "too-many-items", "1000000"},
    });
  }
  expect_refusals({
      excessive_run("too-many-steps", "100000000",
                    "procedure p0() -> int { return d6 }\nprocedure q() -> int { return p60() }\n" +
                        numbered_lines("procedure p{0}() -> int {{ return p{1}() + p{1}() }}\n", 60)),
      excessive_run("too-many-steps", "100000000",
                    "procedure q() -> int {\nvar n = 0\n" + numbered_lines("for a{0} in [1, 2, 3, 4] {{\n", 30) +
                        "n += 1\n" + numbered_lines("}}\n", 30) + "return n\n}\n"),
      {"drillbook odds a.drill 'q()' --exact",
       "never-ends",
       "for ever",
       {{"a.drill", "procedure q {\nvar n = 1\nwhile n != 4 { n = 2 * d3 - 1 }\n}\n"}}},
      {"drillbook odds d1000000000 --exact", "too-much-memory", "1024 MB"},
      {"drillbook odds a.drill 'q()' --exact --max-states 10000",
       "too-many-states",
       "10000",
       {{"a.drill", "procedure q -> int {\nvar n = 0\nwhile d6 != 6 { n += 1 }\nreturn n\n}\n"}}},
      {"drillbook odds '[d1000, d1000, d1000]' --exact --max-memory 32", "too-much-memory", "32 MB"},
      {"drillbook sim d1000000000000 --trials 1e9 --max-memory 32", "too-much-memory", "32 MB"},
      {"drillbook odds d6+n --for n in 1..10001", "grid-too-large", "10,000 values"},
      {"drillbook odds a+b --for a in 1..501 --for b in 1..500", "grid-too-large", "250,000 cells"},
  });
}

TEST_CASE("Limits on army lists") {
  const std::string army = "drillbook army broadside a.army";
  const std::string heading = "The Amber Crown\n";
  expect_refusals({
      {army, "list-too-long", "10000 units", {{"a.army", heading + numbered_lines("Brig\n", 10'001)}}},
      {army, "list-too-long", "200 options", {{"a.army", heading + "Brig" + numbered_lines(", Carronades", 100'000)}}},
  });
}

TEST_CASE("Limits on packages, revisions and imports") {
  std::vector<archive::Member> crowd;
  for (int number = 0; number <= 10'000; ++number) {
    crowd.push_back({std::to_string(number), ""});
  }
  std::string nested = "<catalogue/>";
  for (int depth = 0; depth < 4; ++depth) {
    nested = archive::write_zip({{"a.catz", nested}});
  }
  const std::string import = "drillbook import a.cat --out a";
  expect_refusals({
      {"truncate -s 513M a/big; drillbook add ./a", "package-too-large", "512 MB", {{"a/a.drill", "ruleset a\n"}}},
      {"drillbook add a.zip", "package-too-large", "10,000 files", {{"a.zip", archive::write_zip(crowd)}}},
      {"drillbook add ./a", "package-too-large", "16 deep", {{"a/" + numbered_lines("{0}/", 17) + "a", ""}}},
      {"git init -q; id=$(git hash-object -w a.drill); "
       "tree=$(seq 10001 | sed \"s/.*/100644 blob $id\\t&.drill/\" | git mktree); drillbook diff $tree:. a.drill",
       "revision-too-large",
       "10,000 files",
       {{"a.drill", "ruleset a\n"}}},
      {"truncate -s 10G a.cat; " + import, "import-too-large", "64 MB"},
      {import, "import-too-large", "200 deep", {{"a.cat", numbered_lines("<a>", 999) + numbered_lines("</a>", 999)}}},
      {import, "import-too-large", "200 deep", {{"a.cat", "{\"catalogue\":" + megabytes_of(1, '[')}}},
      {import, "import-too-large", "12 million", {{"a.cat", megabytes_of(12, '<')}}},
      {import, "import-too-large", "within archives", {{"a.cat", nested}}},
  });
}

}  // namespace
}  // namespace drillbook::testing
