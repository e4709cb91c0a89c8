// Runs the real program as a user would: from a shell, in a folder of its own.
#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace drillbook::testing {

using Json = nlohmann::json;
using Path = std::filesystem::path;

struct Result {
  int status = 0;
  std::string out;
  std::string err;

  Json json() const { return Json::parse(out); }
};

std::ostream& operator<<(std::ostream& stream, const Result& result);

/// A temporary working folder. Its `home` folder is DRILLBOOK_HOME, so that no installed ruleset can interfere.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  Path folder() const { return root_ / "work"; }
  void write(const Path& name, std::string_view text) const;
  /// Any shell command, with `drillbook` on the path.
  Result shell(const std::string& command) const;
  Result run(const std::string& arguments) const { return shell("drillbook " + arguments); }
  /// The JSON output of a command that must succeed.
  Json ask(const std::string& arguments) const;

 private:
  Path root_;
};

std::string shell_word(const std::string& text);
std::string read_file(const Path& path);
std::vector<std::string> lines_of(const std::string& text);
std::string trimmed(std::string_view text);
bool contains(std::string_view text, std::string_view part);

/// Every file with this extension in or below a folder, sorted. None if there is no such folder.
std::vector<Path> files_under(const Path& folder, std::string_view extension);

/// Makes a test case of each file, named by `prefix` and its path within the project. Call it before `main`.
bool register_files(const std::vector<Path>& files, const std::string& prefix, const std::string& tag,
                    void (*test)(const Path&));

/// The outcome with this value, which must be there.
Json outcome(const Json& odds, const Json& value);

}  // namespace drillbook::testing
