#include <string>

#include "tests/sweep/range.h"

namespace drillbook::testing {
namespace {

using Catch::Contains;

TEST_CASE_METHOD(FiringRange, "A CSV file has a row for each cell, with numbers as numbers") {
  ask("odds 'd4 > n' --for n in -1,3 --csv out.csv");
  CHECK(read_file(folder() / "out.csv") ==
        "\xEF\xBB\xBF\"n\",\"true\",\"true low\",\"true high\",\"status\",\"reason\"\r\n"
        "-1,1,1,1,\"exact\",\r\n3,0.25,0.25,0.25,\"exact\",\r\n");
}

TEST_CASE_METHOD(FiringRange, "A CSV file never replaces the ruleset's own") {
  const std::string units = "id,shots\nfoot,2\n";
  write("units.csv", units);
  write("sheet.drill", "ruleset sheet\ntype Unit { shots: int }\nunits Unit from \"units.csv\"\n");
  CHECK(complaint("odds sheet.drill 'foot.shots + n' --for n in 1..2 --csv ./units.csv", 2) == "usage");
  CHECK(read_file(folder() / "units.csv") == units);
}

TEST_CASE_METHOD(FiringRange, "Charts show each figure, with its margin if it is sampled") {
  ask("odds range.drill 'fire(a, b).verdict' --for a in red --for b in blue --show hit --svg heat.svg");
  CHECK_THAT(read_file(folder() / "heat.svg"), Contains("Foot, Foot: 75.00%") && Contains("Carts, Tanks: no answer"));
  ask("sim 'd6 > n' --for n in 0..3 --trials 96 --svg line.svg");
  // Wilson's interval for 96 out of 96 reaches down to 96 / (96 + 1.96 * 1.96).
  CHECK_THAT(read_file(folder() / "line.svg"), Contains("0: 100% ±3.85") && Contains("96 trials a cell"));
}

TEST_CASE_METHOD(FiringRange, "A unit's name stays text in every output") {
  write("odd.csv", "id,name\nodd,\"=1+1<script>\"\"'&\x1b[31m\"\n");
  write("odd.drill", "ruleset odd\ntype Unit { size: int = 1 }\narmy all\nunits Unit for all from \"odd.csv\"\n");
  const std::string more = GENERATE("", " --for n in 1..2");
  const Result result = run("odds odd.drill '" + std::string(more.empty() ? "u.name" : "u.size + n") +
                            "' --for u in all --csv out.csv --svg out.svg" + more);
  INFO(result);
  CHECK(result.status == 0);
  CHECK_THAT(result.out, Contains("=1+1<script>") && !Contains("\x1b"));
  CHECK_THAT(read_file(folder() / "out.csv"),
             Contains("\"'=1+1<script>\"\"'&") && !Contains("\"=") && !Contains("\x1b"));
  CHECK_THAT(read_file(folder() / "out.svg"),
             Contains("=1+1&lt;script&gt;&quot;&#39;&amp;") && !Contains("<script") && !Contains("\x1b"));
}

}  // namespace
}  // namespace drillbook::testing
