// Runs each tests/diagnostics/**/NAME.drill, a file that holds its own expectations in comments:
//
//   # run: ARGS                     the arguments, as in a shell; otherwise `check NAME.drill`
//   # error[code]: words            that diagnostic, with those words in its text or help, is on the nearest line
//                                   above that is not an expectation; likewise warning[code] and limit[code]
//   # error[code] anywhere: words   the same, in any place or none
//   # file: other.drill             what follows is another file
//   # repeat N: text                stands for one line of the text N times over
//   # bytes: ff fe                  stands for one line of those bytes
//
// No other diagnostic may appear, and the exit status must fit. To run some: tools_tests 'tests/diagnostics/link/*'
#include <algorithm>
#include <catch2/catch.hpp>
#include <map>
#include <optional>
#include <set>
#include <sstream>

#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

struct Expected {
  std::string severity;
  std::string code;
  std::string words;
  bool anywhere = false;
  std::string file;
  int line = 0;
};

struct ExpectingFile {
  std::string arguments;
  std::map<std::string, std::string> files;
  std::vector<Expected> expected;
};

std::string after_colon(const std::string& line) {
  const std::size_t colon = line.find(':');
  return colon == std::string::npos ? "" : line.substr(colon + (line.compare(colon, 2, ": ") == 0 ? 2 : 1));
}

std::optional<Expected> read_expectation(const std::string& comment) {
  for (const std::string severity : {"error", "warning", "limit"}) {
    const std::string opening = "# " + severity + "[";
    const std::size_t close = comment.find(']');
    if (comment.starts_with(opening) && close != std::string::npos) {
      const std::string rest = comment.substr(close + 1);
      return Expected{severity, comment.substr(opening.size(), close - opening.size()), trimmed(after_colon(rest)),
                      rest.starts_with(" anywhere")};
    }
  }
  return std::nullopt;
}

std::string expanded(const std::string& line) {
  constexpr std::string_view repeat = "# repeat ";
  std::string text;
  if (line.starts_with(repeat)) {
    const std::string piece = after_colon(line);
    for (long left = std::stol(line.substr(repeat.size())); left > 0; --left) {
      text += piece;
    }
  } else if (line.starts_with("# bytes:")) {
    std::istringstream bytes(after_colon(line));
    for (int byte = 0; bytes >> std::hex >> byte;) {
      text += static_cast<char>(byte);
    }
  } else {
    text = line;
  }
  return text;
}

ExpectingFile read_test(const Path& path) {
  std::string file = path.filename();
  ExpectingFile test{"check " + shell_word(file), {{file, ""}}};
  int lines = 0;
  int subject = 0;
  for (const std::string& line : lines_of(read_file(path))) {
    if (line.starts_with("# file:")) {
      file = trimmed(after_colon(line));
      test.files[file] = "";
      lines = subject = 0;
      continue;
    }
    if (line.starts_with("# run:")) {
      test.arguments = after_colon(line);
    }
    if (auto expected = read_expectation(trimmed(line))) {
      expected->file = Path(file).filename();
      expected->line = subject;
      test.expected.push_back(*expected);
      if (!file.ends_with(".drill")) {
        continue;  // A CSV file has no comments.
      }
    } else {
      subject = lines + 1;
    }
    test.files[file] += expanded(line) + "\n";
    ++lines;
  }
  return test;
}

bool matches(const Expected& expected, const Json& found) {
  const bool placed = found.at("file").is_string() &&
                      Path(found.at("file").get<std::string>()).filename() == expected.file &&
                      found.at("line") == expected.line;
  const std::string said = found.at("message").get<std::string>() + " " + found.at("help").get<std::string>();
  return found.at("severity") == expected.severity && found.at("code") == expected.code &&
         (expected.anywhere || placed) && contains(said, expected.words);
}

int status_for(const std::vector<Expected>& expected) {
  const auto has = [&](std::string_view severity) {
    return std::any_of(expected.begin(), expected.end(), [&](const Expected& one) { return one.severity == severity; });
  };
  if (has("limit")) {
    return 3;
  }
  return has("error") ? 1 : 0;
}

/// A line for each diagnostic that is missing or unexpected.
std::string differences(std::vector<Expected> expected, Json found) {
  // Those with a place choose first, since they have less to choose from.
  std::stable_partition(expected.begin(), expected.end(), [](const Expected& one) { return !one.anywhere; });
  std::ostringstream lines;
  for (const Expected& wanted : expected) {
    const auto match = std::find_if(found.begin(), found.end(), [&](const Json& one) { return matches(wanted, one); });
    if (match == found.end()) {
      lines << "missing " << wanted.severity << "[" << wanted.code << "] for " << wanted.file << ":" << wanted.line
            << ": " << wanted.words << "\n";
    } else {
      found.erase(match);
    }
  }
  for (const Json& unexpected : found) {
    lines << "unexpected " << unexpected << "\n";
  }
  return lines.str();
}

void run_file_test(const Path& path) {
  const ExpectingFile test = read_test(path);
  const Scratch scratch;
  for (const auto& [name, text] : test.files) {
    scratch.write(name, text);
  }
  const Result result = scratch.run("--json " + test.arguments);
  INFO("drillbook " << test.arguments);
  CHECK(result.status == status_for(test.expected));
  CHECK_FALSE(contains(result.err, "\x1b"));
  const std::string faults = differences(test.expected, result.json().at("diagnostics"));
  INFO(faults);
  CHECK(faults.empty());
}

std::vector<Path> file_tests() { return files_under(Path(DRILLBOOK_SOURCE_DIR) / "tests/diagnostics", ".drill"); }

[[maybe_unused]] const bool diagnostics_registered = register_files(file_tests(), "", "[diagnostics]", run_file_test);

/// The code of each `Message name{"code"`.
std::vector<std::string> codes_declared_in(const std::string& header) {
  constexpr std::string_view opening = " Message ";
  std::vector<std::string> codes;
  for (std::size_t at = header.find(opening); at != std::string::npos; at = header.find(opening, at + 1)) {
    const std::size_t brace = header.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_ ", at + opening.size());
    const std::size_t quote = header.find_first_not_of(" \n", brace + 1);
    if (quote != std::string::npos && header[brace] == '{' && header[quote] == '"') {
      codes.push_back(header.substr(quote + 1, header.find('"', quote + 1) - quote - 1));
    }
  }
  return codes;
}

TEST_CASE("Every message has a test", "[messages]") {
  std::set<std::string> tested;
  for (const Path& path : file_tests()) {
    for (const Expected& expected : read_test(path).expected) {
      tested.insert(expected.code);
    }
  }
  const Path root = DRILLBOOK_SOURCE_DIR;
  for (const std::string& line : lines_of(read_file(root / "tests/diagnostics/tested_elsewhere.txt"))) {
    std::string code;
    std::string where;
    if (!line.starts_with('#') && std::istringstream(line) >> code >> where) {
      INFO(where << " is said to test " << code);
      CHECK(contains(read_file(root / where), code));
      tested.insert(code);
    }
  }

  std::size_t declared = 0;
  for (const char* folder : {"compiler", "tools"}) {
    for (const Path& header : files_under(root / folder, ".h")) {
      if (!header.filename().string().ends_with("messages.h")) {
        continue;
      }
      for (const std::string& code : codes_declared_in(read_file(header))) {
        ++declared;
        if (!tested.contains(code)) {
          FAIL_CHECK("no file test expects " << code << ", of " << header.lexically_relative(root));
        }
      }
    }
  }
  CHECK(declared > 0);
}

}  // namespace
}  // namespace drillbook::testing
