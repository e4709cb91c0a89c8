// A command line, taken apart.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "tools/cli/command.h"

namespace drillbook::cli {

class UsageError : public std::runtime_error {
 public:
  explicit UsageError(const std::string& cause, std::string fix = {}) : runtime_error(cause), help(std::move(fix)) {}

  std::string help;
};

struct Arguments {
  const Command* command = nullptr;  // None only with `help` or `version`.
  bool help = false;
  bool version = false;
  std::vector<std::string> operands;
  std::map<std::string_view, std::vector<std::string>> given;  // By flag; a switch has no values.

  bool has(const Flag& flag) const { return given.contains(flag.name); }
  std::vector<std::string> values(const Flag& flag) const;
  /// The last, if the flag was given more than once.
  std::optional<std::string> value(const Flag& flag) const;
  /// Reads 10000000, 10_000_000 or 1e7. Throws UsageError for anything else, or a number out of range.
  std::optional<std::uint64_t> number(const Flag& flag, std::uint64_t least, std::uint64_t most) const;
};

/// Whether the words have this switch. It can be asked even of words that do not parse.
bool has_switch(const std::vector<std::string>& words, std::string_view name);

/// The words that follow the program's name. Throws UsageError.
Arguments parse_arguments(std::vector<std::string> words);

}  // namespace drillbook::cli
