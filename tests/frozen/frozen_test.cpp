// Runs what each past release ran. README.md gives the form of commands.txt.
#include <catch2/catch.hpp>
#include <iterator>
#include <span>
#include <sstream>

#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

namespace fs = std::filesystem;

std::vector<Path> command_lists() {
  std::vector<Path> files = files_under(DRILLBOOK_SOURCE_DIR "/tests/frozen", ".txt");
  std::erase_if(files, [](const Path& file) { return file.filename() != "commands.txt"; });
  return files;
}

/// An object may have gained keys.
void check_holds(const Json& found, const Json& promised) {
  if (promised.is_object()) {
    for (const auto& [key, value] : promised.items()) {
      INFO("key " << key);
      if (found.contains(key)) {
        check_holds(found[key], value);
      } else {
        FAIL_CHECK("it is missing");
      }
    }
  } else if (promised.is_number_float() || (promised.is_number() && found.is_number_float())) {
    CHECK(found.get<double>() == Approx(promised.get<double>()).epsilon(1e-12));
  } else {
    CHECK(found == promised);
  }
}

std::vector<std::string> words_of(const std::string& line) {
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

void check_line(const Json& output, const std::string& line) {
  INFO(line);
  const std::vector<std::string> words = words_of(line);
  const Json::json_pointer place(words.at(0) == "/" ? "" : words[0]);
  if (!output.contains(place)) {
    FAIL_CHECK("it is missing");
  } else if (words.at(1) == "has") {
    for (const std::string& key : std::span(words).subspan(2)) {
      INFO("key " << key);
      CHECK(output[place].contains(key));
    }
  } else {
    REQUIRE(words[1] == "=");
    check_holds(output[place], Json::parse(line.substr(line.find('=') + 1)));
  }
}

/// A command, and the lines below it.
void check_step(const Scratch& scratch, const std::vector<std::string>& step) {
  const bool is_shell = step.front().starts_with('!');
  const std::string command = step.front().substr(2);
  const Result result = is_shell ? scratch.shell(command) : scratch.run("--json " + command);
  INFO(step.front() << "\n" << result);
  std::vector<std::string> statuses{"0"};
  const Json output = Json::parse(result.out, nullptr, false);
  for (const std::string& line : std::span(step).subspan(1)) {
    if (line.starts_with("status ")) {
      statuses = words_of(line.substr(line.find(' ')));
    } else {
      check_line(output, line);
    }
  }
  CHECK_THAT(statuses, Catch::VectorContains(std::to_string(result.status)));
  CHECK((is_shell || (output.contains("ok") && output.contains("diagnostics"))));
}

struct Group {
  std::string title;
  std::vector<std::vector<std::string>> steps;
};

std::vector<Group> groups_in(const Path& list) {
  std::vector<Group> groups;
  for (const std::string& line : lines_of(read_file(list))) {
    if (line.starts_with("== ")) {
      groups.push_back({line.substr(3)});
    } else if (line.starts_with("$ ") || line.starts_with("! ")) {
      groups.at(groups.size() - 1).steps.push_back({line});
    } else if (!line.empty() && !line.starts_with('#')) {
      auto& steps = groups.at(groups.size() - 1).steps;
      steps.at(steps.size() - 1).push_back(line);
    }
  }
  return groups;
}

void still_runs(const Path& list) {
  const std::vector<Group> groups = groups_in(list);
  REQUIRE_FALSE(groups.empty());
  for (const Group& group : groups) {
    DYNAMIC_SECTION(group.title) {
      const Scratch scratch;
      fs::copy(list.parent_path(), scratch.folder(), fs::copy_options::recursive);
      for (const std::vector<std::string>& step : group.steps) {
        check_step(scratch, step);
      }
    }
  }
}

void is_unedited(const Path& list) {
  const Path set = list.parent_path();
  const Result now =
      Scratch().shell("cd " + shell_word(set) + " && find . -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum");
  CHECK(lines_of(now.out) == lines_of(read_file(set.string() + ".sha256")));
}

[[maybe_unused]] const bool sets_registered = register_files(command_lists(), "runs ", "[frozen]", still_runs) &&
                                              register_files(command_lists(), "unedited ", "[frozen]", is_unedited);

}  // namespace
}  // namespace drillbook::testing
