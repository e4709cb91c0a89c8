#include "tools/cli/help.h"

#include <fmt/core.h>

#include <array>

#include "tools/cli/flags.h"
#include "tools/report/words.h"

namespace drillbook::cli {
namespace {

/// Each begins with its operand.
constexpr std::array<std::string_view, 3> operand_lines{
    "RULES is the name of a shipped or installed ruleset, or the path of a .drill file or its folder.\n",
    "QUERY is any expression, such as '3d6.highest(2)'. Put it in quotes.\n",
    "SCENARIO is the name of one in the ruleset's scenarios folder, or the path of a .scenario file.\n",
};

/// Explains the operands that this text mentions.
std::string operands_help(std::string_view usage) {
  std::string text;
  for (const std::string_view line : operand_lines) {
    text += usage.find(line.substr(0, line.find(' '))) == std::string_view::npos ? "" : line;
  }
  return text;
}

std::string entry(std::string_view name, std::string_view argument, std::string_view help) {
  return fmt::format("  {:<24}{}\n", fmt::format("{} {}", name, argument), help);
}

std::string entry(const Flag& flag) { return flag.help.empty() ? "" : entry(flag.name, flag.value, flag.help); }

std::string example(const Command& command, std::string_view arguments) {
  return fmt::format("  drillbook {} {}\n", command.name, arguments);
}

}  // namespace

std::string general_help() {
  std::string list;
  std::string examples;
  for (const Command& command : commands()) {
    list += entry(command.name, command.operands, command.summary);
    examples += example(command, command.examples.front());
  }
  return fmt::format(
      "Drillbook answers questions about a wargame, from its rules written as text.\n\n"
      "Usage: drillbook COMMAND ...\n\nCommands:\n{}\n{}\nExamples:\n{}\n"
      "`drillbook COMMAND --help` lists a command's flags, and `drillbook --version` gives the release.\n"
      "Exit status: 0 fine; 1 the rules, query or examples are at fault; 2 wrong usage; 3 a limit was reached.\n",
      list, operands_help(list), examples);
}

std::string command_help(const Command& command) {
  std::string text = fmt::format("{}.\n\nUsage: drillbook {} {} [FLAGS]\n\n{}\nFlags:\n", command.summary, command.name,
                                 command.operands, operands_help(command.operands));
  for (const Flag& flag : command.flags) {
    text += entry(flag);
  }
  text += entry(flags::with) + entry(flags::json) + "\nLimits:\n";
  for (const auto& [flag, limit, unit] : flags::limits) {
    const std::string usual = report::with_commas(static_cast<std::uint64_t>(Limits{}.*limit / unit));
    text += entry(flag.name, flag.value, fmt::format("{} ({})", flag.help, usual));
  }
  text += "\nExamples:\n";
  for (const std::string_view arguments : command.examples) {
    text += example(command, arguments);
  }
  return text;
}

}  // namespace drillbook::cli
