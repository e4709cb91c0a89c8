// Zip archives, read and written in memory. Nothing here touches a file.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace drillbook::archive {

struct Member {
  std::string name;  // A relative path with forward slashes.
  std::string bytes;

  bool operator==(const Member&) const = default;
};

/// What is still allowed. Several archives, or one inside another, can share one.
struct Allowance {
  static constexpr std::uint64_t most_bytes = std::uint64_t{512} << 20;
  static constexpr std::uint64_t most_files = 10'000;

  std::uint64_t bytes = most_bytes;
  std::uint64_t files = most_files;

  /// Throws `Error` if there is no room.
  void take_file(std::uint64_t size);
};

/// `what()` reads on from "x.zip cannot be unpacked: ". It may quote a member's name, which is a stranger's text.
struct Error : std::runtime_error {
  explicit Error(const std::string& cause, bool limit = false) : std::runtime_error(cause), is_limit(limit) {}
  bool is_limit;
};

/// Whether it begins as a zip does.
bool is_zip(std::string_view bytes);

/// The name with forward slashes and no `.` or empty parts. Throws `Error` if it could lead outside its folder.
std::string confined_name(std::string_view name);

/// The files, in the archive's order, without its folders. Throws `Error` at damage, a limit, a password, a link,
/// a name that leads outside, or two files of one name.
std::vector<Member> read_zip(std::string_view bytes, Allowance& allowance);
std::vector<Member> read_zip(std::string_view bytes);

/// The same members give the same bytes: no dates or owners are kept.
std::string write_zip(const std::vector<Member>& members);

}  // namespace drillbook::archive
