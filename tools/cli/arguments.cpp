#include "tools/cli/arguments.h"

#include <fmt/core.h>
#include <gmpxx.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cctype>

#include "compiler/source/spelling.h"
#include "compiler/source/unicode.h"
#include "tools/cli/flags.h"

namespace drillbook::cli {
namespace {

using WordList = std::vector<std::string>;

std::optional<mpz_class> whole_number(std::string text) {
  if (text.empty() || text.starts_with('_') || text.ends_with('_')) {
    return std::nullopt;
  }
  std::erase(text, '_');
  const std::size_t mark = text.find_first_of("eE");
  std::string digits = text.substr(0, mark);
  const std::string exponent = mark == std::string::npos ? "0" : text.substr(mark + 1);
  if (!is_digits(exponent) || exponent.size() > 2) {
    return std::nullopt;
  }
  std::size_t zeros = std::stoul(exponent);
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    if (digits.size() - point > zeros) {
      return std::nullopt;
    }
    zeros -= digits.size() - point;
  }
  return is_digits(digits) ? std::optional(mpz_class(digits + std::string(zeros, '0'), 10)) : std::nullopt;
}

const Command& command_named(const std::string& name, bool is_first) {
  WordList names;
  for (const Command& command : commands()) {
    if (command.name == name) {
      return command;
    }
    names.emplace_back(command.name);
  }
  const std::string listed =
      fmt::format("The commands are {}{}.", list_in_words(names, "and"), is_first ? "" : "; put one before the flags");
  throw UsageError(fmt::format("there is no command `{}`", name), spelling_hint(name, names, listed));
}

/// Only long flags exist, so that a query may begin with a minus.
bool looks_like_flag(const std::string& word, const Command& command) {
  if (command.operands.find("QUERY") == std::string_view::npos) {
    return word.starts_with('-') && word != "-";
  }
  return word.size() > 2 && word.starts_with("--") && std::isalpha(static_cast<unsigned char>(word[2])) != 0;
}

[[noreturn]] void refuse_flag(const std::string& word, const Command& command) {
  const std::string name = word.substr(0, word.find('='));
  WordList names;
  for (const Flag& flag : flags_of(command)) {
    names.emplace_back(flag.name);
  }
  throw UsageError(fmt::format("`{}` has no flag `{}`", command.name, name),
                   spelling_hint(name, names, fmt::format("`drillbook {} --help` lists its flags.", command.name)));
}

/// `--for a in union` needs no quotes, and nor does a step or a list with spaces after its commas.
void join_sweeps(WordList& words) {
  for (std::size_t at = 1; at < words.size(); ++at) {
    const auto comes = [&](std::string_view word) { return at + 1 < words.size() && words[at + 1] == word; };
    const auto join = [&] {
      if (at + 1 < words.size() && !words[at + 1].starts_with("--")) {
        words[at] += " " + words[at + 1];
        words.erase(words.begin() + static_cast<std::ptrdiff_t>(at) + 1);
        return true;
      }
      return false;
    };
    if (words[at - 1] != "--for" && !words[at].starts_with("--for=")) {
      continue;
    }
    bool goes_on = true;
    while (goes_on) {
      const bool expects_value = comes("in") || comes("by") || comes("step") ? join() : words[at].ends_with(',');
      goes_on = expects_value && join();
    }
  }
}

void read_flags(WordList words, Arguments& arguments) {
  join_sweeps(words);
  const std::vector<Flag> known = flags_of(*arguments.command);
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  for (const Flag& flag : known) {
    const std::string name(flag.name);
    CLI::Option* option = flag.value.empty() ? app.add_flag(name)->disable_flag_override() : app.add_option(name);
    option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
  try {
    std::reverse(words.begin(), words.end());  // As CLI11 wants them.
    app.parse(std::move(words));
  } catch (const CLI::Error& error) {
    const std::string_view cause = error.what();
    const auto named = std::find_if(known.begin(), known.end(), [&](const Flag& flag) {
      return cause.starts_with(flag.name) || cause.starts_with(flag.name.substr(2));
    });
    if (named == known.end()) {
      throw UsageError(error.what());
    }
    throw UsageError(fmt::format("`{}` {}", named->name, named->value.empty() ? "takes no value" : "needs a value"));
  }
  for (const Flag& flag : known) {
    if (const CLI::Option* option = app.get_option(std::string(flag.name)); option->count() > 0) {
      arguments.given[flag.name] = flag.value.empty() ? WordList{} : option->results();
    }
  }
  arguments.operands = app.remaining();
}

void check_operand_count(const Arguments& arguments) {
  const Command& command = *arguments.command;
  if (arguments.operands.size() > command.most_operands) {
    throw UsageError(fmt::format("`{}` takes {}, but there is also `{}`", command.name,
                                 command.operands.empty() ? "only flags" : command.operands,
                                 arguments.operands[command.most_operands]),
                     "Put quotes round a query or a path that has spaces: drillbook odds '2d6 + 1'");
  }
}

}  // namespace

std::vector<std::string> Arguments::values(const Flag& flag) const {
  return has(flag) ? given.at(flag.name) : WordList{};
}

std::optional<std::string> Arguments::value(const Flag& flag) const {
  const WordList all = values(flag);
  return all.empty() ? std::nullopt : std::optional(all.back());
}

std::optional<std::uint64_t> Arguments::number(const Flag& flag, std::uint64_t least, std::uint64_t most) const {
  const auto text = value(flag);
  if (!text) {
    return std::nullopt;
  }
  const auto number = whole_number(*text);
  if (!number || *number < least || *number > most) {
    throw UsageError(fmt::format("`{}` needs a whole number from {} to {}, not `{}`", flag.name, least, most, *text),
                     number ? "" : "Write it like 1000000, 1_000_000 or 1e6.");
  }
  return number->get_ui();
}

bool has_switch(const std::vector<std::string>& words, std::string_view name) {
  const auto end = std::find(words.begin(), words.end(), "--");
  return std::find(words.begin(), end, name) != end;
}

Arguments parse_arguments(std::vector<std::string> words) {
  Arguments arguments{.help = has_switch(words, "--help") || has_switch(words, "-h"),
                      .version = has_switch(words, "--version")};
  if (!words.empty() && words.front() == "help") {
    arguments.help = true;
    words.erase(words.begin());
  }
  const auto end_of_flags = std::find(words.begin(), words.end(), "--");
  const WordList plain_operands(end_of_flags == words.end() ? words.end() : end_of_flags + 1, words.end());
  words.erase(end_of_flags, words.end());

  const auto name = std::find_if(words.begin(), words.end(), [](const auto& word) { return !word.starts_with('-'); });
  if (name != words.end() && !arguments.version) {
    arguments.command = &command_named(*name, name == words.begin());
    words.erase(name);
  }
  if (arguments.help || arguments.version) {
    return arguments;
  }
  if (arguments.command == nullptr) {
    throw UsageError("a command is needed", "Try `drillbook odds 3d6`, or `drillbook --help` for all the commands.");
  }
  read_flags(std::move(words), arguments);
  for (const std::string& operand : arguments.operands) {
    if (looks_like_flag(operand, *arguments.command)) {
      refuse_flag(operand, *arguments.command);
    }
  }
  arguments.operands.insert(arguments.operands.end(), plain_operands.begin(), plain_operands.end());
  check_operand_count(arguments);
  return arguments;
}

}  // namespace drillbook::cli
