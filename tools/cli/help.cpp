#include "tools/cli/help.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "compiler/army/list_text.h"
#include "tools/cli/flags.h"
#include "tools/report/words.h"

namespace drillbook::cli {
namespace {

/// Each begins with its operand.
constexpr std::array<std::string_view, 4> operand_lines{
    "RULES is the name of a shipped or installed ruleset, or the path of a .drill file or its folder.\n",
    "QUERY is any expression, such as '3d6.highest(2)'. Put it in quotes.\n",
    "SCENARIO is the name of one in the ruleset's scenarios folder, or the path of a .scenario file.\n",
    "LIST is the path of an army list.\n",
};

/// Explains the operands that this text mentions.
std::string operands_help(std::string_view usage) {
  std::string text;
  for (const std::string_view line : operand_lines) {
    text += usage.find(line.substr(0, line.find(' '))) == std::string_view::npos ? "" : line;
  }
  return text;
}

struct Group {
  std::string_view heading;
  std::string_view commands;  // With a space on either side of each.
};

/// The last takes every command that no other names.
constexpr std::array<Group, 6> groups{{
    {"Write rules", " new check test fmt "},
    {"Ask for odds", " odds sim roll explain battle "},
    {"Weigh a change", " diff watch worth "},
    {"Play and share", " army units sheet serve "},
    {"Bring in and send out", " import add list remove update pack lock "},
    {"Set up", ""},
}};

const Group& group_of(const Command& command) {
  const std::string word = fmt::format(" {} ", command.name);
  return *std::find_if(groups.begin(), groups.end() - 1,
                       [&](const Group& group) { return group.commands.find(word) != std::string_view::npos; });
}

/// The help is wrapped beside the name, or starts below one that is too long.
std::string entry(std::string_view name, std::string_view argument, std::string_view help) {
  constexpr std::size_t margin = 26;
  constexpr std::size_t width = 100;
  std::string text;
  std::string line = fmt::format("  {} {}", name, argument);
  for (const std::string_view word : army::words_in(help)) {
    const bool is_first = word.data() == help.data();
    if (is_first ? line.size() >= margin : line.size() + 1 + word.size() > width) {
      text += std::exchange(line, {}) + "\n";
    }
    line.resize(std::max(line.size() + 1, margin), ' ');
    line += word;
  }
  return text + line + "\n";
}

std::string entry(const Flag& flag) { return flag.help.empty() ? "" : entry(flag.name, flag.value, flag.help); }

std::string example(const Command& command, std::string_view arguments) {
  return fmt::format("  drillbook {} {}\n", command.name, arguments);
}

std::string limits_help() {
  std::string text = "\nLimits:\n";
  for (const auto& [flag, limit, unit] : flags::limits) {
    const std::string usual = report::with_commas(static_cast<std::uint64_t>(Limits{}.*limit / unit));
    text += entry(flag.name, flag.value, fmt::format("{} ({})", flag.help, usual));
  }
  return text;
}

}  // namespace

std::string general_help() {
  std::string list;
  for (const Group& group : groups) {
    std::string entries;
    for (const Command& command : commands()) {
      entries += &group_of(command) == &group ? entry(command.name, command.operands, command.summary) : "";
    }
    list += entries.empty() ? "" : fmt::format("{}:\n{}\n", group.heading, entries);
  }
  std::string examples;
  for (const std::string_view name : {"new", "check", "test", "odds", "sim", "roll"}) {
    for (const Command& command : commands()) {
      examples += command.name == name ? example(command, command.examples.front()) : "";
    }
  }
  return fmt::format(
      "Drillbook answers questions about a wargame, from its rules written as text.\n\n"
      "Usage: drillbook COMMAND ...\n\n{}{}\nExamples:\n{}\n"
      "`drillbook COMMAND --help` gives its flags and examples, and `drillbook --version` the release.\n"
      "Exit status: 0 fine; 1 the rules, query or examples are at fault; 2 wrong usage; 3 a limit was reached.\n",
      list, operands_help(list), examples);
}

std::string command_help(const Command& command) {
  std::string text = fmt::format("{}.\n\nUsage: drillbook {} {} [FLAGS]\n{}\nFlags:\n", command.summary, command.name,
                                 command.operands, operands_help(command.operands));
  for (const Flag& flag : command.flags) {
    text += entry(flag);
  }
  const std::vector<Flag> taken = flags_of(command);
  const bool takes_variants =
      std::any_of(taken.begin(), taken.end(), [](const Flag& flag) { return flag.name == flags::with.name; });
  text += takes_variants ? entry(flags::with) + entry(flags::json) + limits_help() : entry(flags::json);
  text += "\nExamples:\n";
  for (const std::string_view arguments : command.examples) {
    text += example(command, arguments);
  }
  return text;
}

}  // namespace drillbook::cli
