#include "tests/docs/page.h"

#include <algorithm>
#include <regex>

#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

/// Whole commands only: not a synopsis such as `scripts/run ARGS`.
void add_commands_in_prose(const std::string& line, std::vector<Fenced>& blocks) {
  static const std::regex command("(?:`|^    )(scripts/run [a-z][^`]*)");
  static const std::regex placeholder(" [A-Z]+( |$)");
  for (std::sregex_iterator found(line.begin(), line.end(), command), end; found != end; ++found) {
    if (!std::regex_search(found->str(1), placeholder)) {
      blocks.push_back({"sh", found->str(1)});
    }
  }
}

bool is_unfinished(const std::string& command) {
  return command.ends_with('\\') || std::count(command.begin(), command.end(), '\'') % 2 == 1;
}

}  // namespace

std::vector<Fenced> blocks_of(const std::string& page) {
  std::vector<Fenced> blocks;
  bool inside = false;
  for (const std::string& line : lines_of(page)) {
    if (const std::string fence = trimmed(line); fence.starts_with("```")) {
      inside = !inside;
      if (inside) {
        blocks.push_back({fence.substr(3)});
      }
    } else if (inside) {
      blocks.back().text += line + "\n";
    } else {
      add_commands_in_prose(line, blocks);
    }
  }
  return blocks;
}

std::vector<Transcript> transcripts_in(const Fenced& block) {
  const std::string prompt = block.language == "console" ? "$ " : "";
  std::vector<Transcript> transcripts;
  for (const std::string& written : lines_of(block.text)) {
    const std::string line = trimmed(written);
    if (!transcripts.empty() && is_unfinished(transcripts.back().command)) {
      transcripts.back().command += "\n" + line;
    } else if (line.empty() || line == "...") {
      continue;
    } else if (line.starts_with(prompt)) {
      transcripts.push_back({line.substr(prompt.size())});
    } else if (!transcripts.empty()) {
      transcripts.back().shown.push_back(line);
    }
  }
  return transcripts;
}

}  // namespace drillbook::testing
