// Small rulesets that ask for huge amounts of work meet a limit, within a fixed allowance of memory and processor time.
#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <cstddef>
#include <string>

#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

/// In each line, {0} is its number and {1} the one before.
std::string numbered_lines(const std::string& pattern, int count) {
  std::string text;
  for (int number = 1; number <= count; ++number) {
    text += fmt::format(fmt::runtime(pattern), number, number - 1);
  }
  return text;
}

void expect_limit(const Scratch& scratch, const std::string& rules, const std::string& code) {
  scratch.write("greedy.drill", "ruleset greedy\n" + rules);
  const Result result = scratch.shell(
      "ulimit -v 4000000; ulimit -t 60; "
      "drillbook sim greedy.drill --trials 1 --threads 1 --engine jit --max-steps 100000 --max-items 10000 --json");
  CAPTURE(result);
  CHECK(result.status == 3);
  CHECK(result.json()["diagnostics"][0]["code"] == code);
}

TEST_CASE_METHOD(Scratch, "Rules that double at each line meet a limit") {
  expect_limit(*this,
               "procedure p0() -> int { return d6 }\nquestion \"q\": p60()\n" +
                   numbered_lines("procedure p{0}() -> int {{ return p{1}() + p{1}() }}\n", 60),
               "too-many-steps");
  expect_limit(*this, "type T0 { a: int }\n" + numbered_lines("type T{0} {{ a: T{1}, b: T{1} }}\n", 60),
               "record-too-large");
  expect_limit(*this,
               "question \"q\": q()\nprocedure q() -> int {\nlet a0 = [1]\n" +
                   numbered_lines("let a{0} = [a{1}, a{1}]\n", 60) + "return a60.size\n}\n",
               "program-too-large");
}

TEST_CASE_METHOD(Scratch, "Huge ranges and nested loops meet a limit") {
  expect_limit(*this, "question \"q\": (1..9000000000000).sum\n", "too-many-items");
  expect_limit(*this,
               "question \"q\": q()\nprocedure q() -> int {\nvar n = 0\n" +
                   numbered_lines("for a{0} in [1, 2, 3, 4] {{\n", 30) + "n += 1\n" + numbered_lines("}}\n", 30) +
                   "return n\n}\n",
               "too-many-steps");
}

TEST_CASE_METHOD(Scratch, "Thousands of branches in one procedure become machine code") {
  write("long.drill", "procedure walk() -> int {\nvar n = 0\n" +
                          numbered_lines("if d6 > n {{ n += d8 }} else {{ n -= 2 }}\n", 3000) + "return n\n}\n");
  const std::string query = "sim long.drill 'walk()' --trials 10 --seed 1 --threads 1 --engine ";
  const Json compiled = shell("ulimit -t 30; drillbook " + query + "jit --json").json();
  CHECK(compiled["engine"] == "jit");
  CHECK(compiled["outcomes"] == ask(query + "interpreter")["outcomes"]);
}

TEST_CASE_METHOD(Scratch, "Files that import each other are read once each") {
  const std::string imports = numbered_lines("import \"f{0}.drill\"\n", 40);
  for (int number = 1; number <= 40; ++number) {
    write(fmt::format("f{}.drill", number), imports + fmt::format("value v{0} -> int = {0}\n", number));
  }
  CHECK(ask("odds f1.drill 'v1 + v40'")["mean"] == 41);
}

TEST_CASE_METHOD(Scratch, "A table's file counts each time that it is named") {
  const std::string tables = numbered_lines("table t{0}(key: int) -> int from \"t.csv\"\n", 200);
  write("t.csv", "key,n\n1,2\n" + std::string(std::size_t{15} << 20, ' '));
  expect_limit(*this, tables, "ruleset-too-large");
  write("t.csv", "key,n\n" + numbered_lines("{0},1\n", 100'000));
  expect_limit(*this, tables, "ruleset-too-large");
}

TEST_CASE_METHOD(Scratch, "Ranges in cells count towards one limit") {
  write("u.csv", "id,marks\n" + numbered_lines("u{0},1..9000\n", 5000));
  expect_limit(*this, "type Unit { marks: [int] }\nunits Unit from \"u.csv\"\n", "ruleset-too-large");
}

TEST_CASE_METHOD(Scratch, "A file of nothing but commas is refused before it is split") {
  write("t.csv", std::string(std::size_t{15} << 20, ','));
  expect_limit(*this, "table t(key: int) -> int from \"t.csv\"\n", "too-many-cells");
}

}  // namespace
}  // namespace drillbook::testing
