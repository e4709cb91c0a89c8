#include <cstdint>

#include "tests/packages/club.h"
#include "tools/archive/zip.h"

namespace drillbook::testing {
namespace {

using archive::read_zip;
using archive::write_zip;
using Catch::Contains;

/// Where a number lies in a member's entry in a zip's directory.
enum Field : std::uint8_t { flags_and_method = 8, checksum = 16, unpacked_size = 24, attributes = 38 };

std::string with_field(std::string zip, Field field, std::uint32_t value) {
  const std::size_t entry = zip.rfind("PK\x01\x02");
  for (std::size_t byte = 0; byte < 4; ++byte) {
    zip[entry + field + byte] = static_cast<char>(value >> (8 * byte));
  }
  return zip;
}

TEST_CASE("archive: a zip gives back what was put in it") {
  const std::vector<archive::Member> members{{"a.txt", ""}, {"deep/\xc3\xa9.bin", std::string(200'000, '\0')}};
  CHECK(read_zip(write_zip(members)) == members);
  CHECK(read_zip(write_zip({{"from\\windows.txt", "x"}})).at(0).name == "from/windows.txt");
}

TEST_CASE_METHOD(Club, "archive: no name leads outside its folder") {
  for (const std::string& name : std::vector<std::string>{"../out.txt", "a/../../out.txt", "..\\out.txt", "C:\\out.txt",
                                                          (folder() / "out.txt").string()}) {
    const std::string zip = write_zip({{"main.drill", "ruleset duel\n"}, {name, "x"}});
    CHECK_THROWS_WITH(read_zip(zip), Contains("leads outside"));
    write("bad.zip", zip);
    CHECK(refusal("add bad.zip") == "package-unreadable");
  }
  CHECK(files_under(folder(), ".txt").empty());
}

TEST_CASE("archive: links, passwords and twin names are refused") {
  const std::string zip = write_zip({{"a", "b"}});
  CHECK_THROWS_WITH(read_zip(with_field(zip, attributes, 0120777U << 16U)), Contains("is a link"));
  CHECK_THROWS_WITH(read_zip(with_field(zip, flags_and_method, 1)), Contains("password"));
  CHECK_THROWS_WITH(read_zip(write_zip({{"a/b", "1"}, {"a\\b", "2"}})), Contains("two files"));
}

TEST_CASE_METHOD(Club, "archive: a bomb is refused, whether or not it admits its size") {
  const std::string zip = write_zip({{"zeros", std::string(1'000'000, '\0')}});
  CHECK_THROWS_WITH(read_zip(with_field(zip, unpacked_size, 10)), Contains("larger than the archive says"));
  write("bomb.zip", with_field(zip, unpacked_size, (512U << 20U) + 1));
  CHECK(refusal("add bomb.zip", 3) == "package-too-large");

  archive::Allowance shared{.bytes = 1'999'999};
  CHECK(read_zip(zip, shared).size() == 1);
  CHECK_THROWS_WITH(read_zip(zip, shared), Contains("limit"));
}

TEST_CASE("archive: there may be 10,000 files and no more") {
  std::vector<archive::Member> members;
  for (int number = 0; number <= 10'000; ++number) {
    members.push_back({std::to_string(number), ""});
  }
  const std::string zip = write_zip(members);
  CHECK_THROWS_WITH(read_zip(zip), Contains("10,000 files"));
  archive::Allowance one_more{.files = 10'001};
  CHECK(read_zip(zip, one_more).size() == 10'001);
}

TEST_CASE("archive: damage is told") {
  const std::string zip = write_zip({{"a", "some text"}});
  for (std::size_t size = 0; size < zip.size(); ++size) {
    CHECK_THROWS_AS(read_zip(zip.substr(0, size)), archive::Error);
  }
  CHECK_THROWS_WITH(read_zip(with_field(zip, checksum, 1)), Contains("damaged"));
  CHECK_THROWS_WITH(read_zip("<html>"), Contains("not a zip"));
}

}  // namespace
}  // namespace drillbook::testing
