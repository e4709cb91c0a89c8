// Finds the rules and commands that a page of the manual shows.
#pragma once

#include <string>
#include <vector>

namespace drillbook::testing {

/// A fenced block. A command within prose is given as an `sh` block of one line.
struct Fenced {
  std::string language;
  std::string text;
};

struct Transcript {
  std::string command;
  std::vector<std::string> shown;
};

/// In the order of the page.
std::vector<Fenced> blocks_of(const std::string& page);

/// A `console` block's commands follow a `$`, and an `sh` block has nothing but commands.
std::vector<Transcript> transcripts_in(const Fenced& block);

}  // namespace drillbook::testing
