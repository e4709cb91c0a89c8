#include "tests/tools/harness.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <catch2/catch.hpp>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "compiler/source/unicode.h"
#include "tools/report/words.h"

namespace drillbook::testing {
namespace {

namespace fs = std::filesystem;

class FileTest : public Catch::ITestInvoker {
 public:
  FileTest(Path file, void (*test)(const Path&)) : file_(std::move(file)), test_(test) {}
  void invoke() const override { test_(file_); }

 private:
  Path file_;
  void (*test_)(const Path&);
};

}  // namespace

std::ostream& operator<<(std::ostream& stream, const Result& result) {
  constexpr std::size_t shown = 6000;
  return stream << "exit status " << result.status << "\n--- standard output\n"
                << result.out.substr(0, shown) << "--- standard error\n"
                << result.err.substr(0, shown);
}

Scratch::Scratch() {
  std::string name = (fs::temp_directory_path() / "drillbook-test-XXXXXX").string();
  REQUIRE(mkdtemp(name.data()) != nullptr);
  root_ = name;
  fs::create_directory(folder());
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

void Scratch::write(const Path& name, std::string_view text) const {
  fs::create_directories((folder() / name).parent_path());
  std::ofstream(folder() / name, std::ios::binary) << text;
}

Result Scratch::shell(const std::string& command) const {
  // The timeout only turns a hang into a failure.
  const int status = std::system(
      fmt::format("cd {} && unset NO_COLOR && PATH={}:\"$PATH\" DRILLBOOK_HOME=\"$PWD/home\" "
                  "timeout 300 sh -c {} </dev/null >../out 2>../err",
                  shell_word(folder()), shell_word(Path(DRILLBOOK_PROGRAM).parent_path()), shell_word(command))
          .c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(root_ / "out"), read_file(root_ / "err")};
}

Json Scratch::ask(const std::string& arguments) const {
  const Result result = run("--json " + arguments);
  INFO("drillbook " << arguments << "\n" << result);
  REQUIRE(result.status == 0);
  return result.json();
}

std::string shell_word(const std::string& text) { return report::shell_word(text); }

std::string read_file(const Path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    lines.push_back(line);
  }
  return lines;
}

std::string trimmed(std::string_view text) { return std::string(drillbook::trimmed(text)); }

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

std::vector<Path> files_under(const Path& folder, std::string_view extension) {
  std::vector<Path> files;
  std::error_code absent;
  for (const auto& entry : fs::recursive_directory_iterator(folder, absent)) {
    if (entry.is_regular_file() && entry.path().extension() == extension) {
      files.push_back(entry.path());
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

bool register_files(const std::vector<Path>& files, const std::string& prefix, const std::string& tag,
                    void (*test)(const Path&)) {
  for (const Path& file : files) {
    const std::string name = prefix + file.lexically_relative(DRILLBOOK_SOURCE_DIR).string();
    const Catch::AutoReg registered(new FileTest(file, test), CATCH_INTERNAL_LINEINFO, "", {name, tag});
  }
  return true;
}

Json outcome(const Json& odds, const Json& value) {
  for (const Json& candidate : odds.at("outcomes")) {
    if (candidate.at("value") == value) {
      return candidate;
    }
  }
  FAIL("no outcome " << value << " in " << odds);
  return {};
}

}  // namespace drillbook::testing
