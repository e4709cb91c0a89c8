// CSV and TSV files, as spreadsheets save them.
#include <catch2/catch.hpp>

#include "tests/syntax/support.h"

namespace drillbook::testing {
namespace {

Linked units_from(const std::string& bytes) {
  return Linked(Files{{"main.drill", "units Unit from \"in/a.csv\""}, {"in/a.csv", bytes}});
}
Linked table_from(const std::string& bytes) {
  return Linked(Files{{"main.drill", "table t(men: int, arm: Arm) -> int from \"a.csv\""}, {"a.csv", bytes}});
}

std::vector<Strings> rows_of(const Linked& linked) {
  REQUIRE(linked.rendered().empty());
  std::vector<Strings> rows;
  for (const std::vector<ast::Name>& row : linked.node<ast::Table>("t").grid.rows) {
    rows.push_back(texts(row));
  }
  return rows;
}

std::string utf16(const std::string& latin1) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : latin1) {
    bytes += {letter, '\0'};
  }
  return bytes;
}

}  // namespace

TEST_CASE("one table, saved in many ways") {
  const std::string bytes =
      GENERATE(Catch::Generators::as<std::string>{}, "id,name,hit points\nfoot,Jäger,2/1\n",
               "\xEF\xBB\xBFID,Name,Hit Points\r\nfoot,Jäger,2/1", "id;name;hit_points\rfoot;J\xE4ger;2/1\r",
               utf16("id\tname\thit points\r\nfoot\tJ\xE4ger\t2/1\r\n"), "sep=|\nid|name|hit points\nfoot|Jäger|2/1\n",
               "\"id\",\"name\",\"hit\npoints\"\n\"foot\", \"Jäger\" ,\"'2/1\"\n",
               ",My army,,,,\n,,,,,\n,Name,,,,\n,id,name,,hit\u00A0points,\n,,,,,\n,foot\u00A0,Jäger,,2/1,\n,,,,,\n,# "
               "a note,,,,\n",
               "Troops, 1863, revised\nid;name;hit points\nfoot;Jäger;2/1\n");
  const Linked linked = units_from(bytes);
  INFO(printable(bytes));
  REQUIRE(linked.rendered().empty());
  CHECK(linked.units() == Strings{"foot 'Jäger' hit_points=2/1"});
}

TEST_CASE("quoted cells hold commas, quotes and line breaks") {
  const Linked linked =
      units_from("name,rules,size\n\"The \"\"Old\"\" Guard, 1st\",\"First Fire,\nStubborn (1, 2)\"\n6\" gun,-,3\n");
  REQUIRE(linked.rendered().empty());
  CHECK(linked.units() == Strings{"the_old_guard_1st 'The \"Old\" Guard, 1st' size= +first_fire +stubborn(1 2)",
                                  "unit_6_gun '6\" gun' size=3"});
}

TEST_CASE("the header of a table is found under its titles") {
  const std::vector<Strings> body{{"100+", "1", "2"}};
  for (const std::string corner : {"men", "Men \\ Arm", "# of men", ""}) {
    INFO(corner);
    CHECK(rows_of(table_from("Fire table,,\n,,\n" + corner + ",foot,horse\n100+,1,2\n")) ==
          std::vector<Strings>{{corner, "foot", "horse"}, body[0]});
  }
}

TEST_CASE("decimal commas") {
  const auto has_them = [](const std::string& bytes) {
    return table_from(bytes).node<ast::Table>("t").grid.decimal_comma;
  };
  CHECK(rows_of(table_from("a;b\n1;1,5\n2;2,5\n")).at(1) == Strings{"1", "1,5"});
  CHECK(has_them("men;b\n1;1,5\n"));
  CHECK(has_them("men,b\n1,\"1,5\"\n"));
  CHECK_FALSE(has_them("men,b\n1,1.5\n"));
  CHECK(table_from("men,b\n1,1,5\n").codes() == Strings{"csv-cell-without-heading"});
}

TEST_CASE("notes are never read as rows without a word") {
  const Linked noted = units_from("id,size,\nfoot,3,check this\n,,\nDraft,,\n");
  CHECK(noted.codes() == Strings{"csv-note-ignored", "csv-note-ignored"});
  CHECK(noted.units() == Strings{"foot '' size=3"});
  CHECK(units_from("id,size\nfoot,3\nhorse,\n").units().size() == 2);
  CHECK(table_from("men,b\n1,2\n3,\n").codes() == Strings{"csv-unclear-row"});
}

TEST_CASE("totals at the foot of a table of units are no unit") {
  const Linked summed = units_from("id,size\nfoot,3\nSubtotal,3\n,\nGrand Total:,3\n");
  CHECK(summed.codes() == Strings{"csv-totals-ignored", "csv-totals-ignored"});
  CHECK(summed.units() == Strings{"foot '' size=3"});
  CHECK(units_from("id,size\ntotal,3\nfoot,3\n").units().size() == 2);
  CHECK(units_from("id,size\nfoot,3\n# Total,3\n").codes().empty());
}

}  // namespace drillbook::testing
