// Rules that look costly, but are within every limit and must be answered.
#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <string>

#include "tests/safety/numbered_lines.h"
#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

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

}  // namespace
}  // namespace drillbook::testing
