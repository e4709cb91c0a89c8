#include "tools/scaffold/completion.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "compiler/army/list_text.h"
#include "compiler/link/locate.h"
#include "starter_templates.h"
#include "tools/ask/library.h"
#include "tools/cli/command.h"
#include "tools/cli/flags.h"

namespace drillbook::scaffold {
namespace {

using Names = std::vector<std::string>;

/// What has been typed before the word to be completed.
struct Typed {
  Names operands;
  Names variants;
  const cli::Flag* awaiting_value = nullptr;
};

Typed read_typed(const std::vector<cli::Flag>& flags, const Names& words) {
  Typed typed;
  for (auto word = words.begin() + 1; word != words.end(); ++word) {
    if (typed.awaiting_value != nullptr && *word == "=") {
      continue;  // Bash makes three words of --with=NAME.
    }
    if (typed.awaiting_value != nullptr) {
      if (typed.awaiting_value->name == cli::flags::with.name) {
        typed.variants.push_back(*word);
      }
      typed.awaiting_value = nullptr;
    } else if (word->starts_with("--")) {
      const auto flag = std::find_if(flags.begin(), flags.end(), [&](const auto& one) { return one.name == *word; });
      typed.awaiting_value = flag == flags.end() || flag->value.empty() ? nullptr : &*flag;
    } else {
      typed.operands.push_back(*word);
    }
  }
  return typed;
}

/// The folder of this name beside the ruleset, and beside each of its bases and variants.
std::vector<link::Path> folders_beside(const Typed& typed, std::string_view name) {
  Sources sources;
  Diagnostics ignored;
  const auto ruleset = typed.operands.empty()
                           ? std::nullopt
                           : link::link(ask::request_for(typed.operands.front(), typed.variants), sources, ignored);
  std::vector<link::Path> folders;
  for (const link::Layer& layer : ruleset ? ruleset->layers : std::vector<link::Layer>{}) {
    folders.push_back(layer.file.parent_path() / name);
  }
  return folders;
}

Names scenario_names(const Typed& typed) {
  Names names;
  std::error_code ignored;
  for (const link::Path& folder : folders_beside(typed, "scenarios")) {
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
      if (entry.path().extension() == ".scenario") {
        names.push_back(entry.path().stem().string());
      }
    }
  }
  return names;
}

/// `kind` is what help calls an operand or a flag's value, such as "[RULES]", "FILE.html" or "bash|zsh".
Completions for_kind(std::string_view kind, const Typed& typed) {
  const auto is = [&](std::initializer_list<std::string_view> parts) {
    return std::any_of(parts.begin(), parts.end(),
                       [&](auto part) { return kind.find(part) != std::string_view::npos; });
  };
  if (is({"RULES", "BASE", "OLD", "NEW"})) {
    return {link::names_in(ask::ruleset_folders()), true};
  }
  if (is({"SCENARIO"})) {
    return {scenario_names(typed), true};
  }
  if (is({"FILE", "PATH", "LIST", "DIR", "FOLDER", "SOURCE"})) {
    return {{}, true};
  }
  std::string choices(is({"|"}) ? kind : "");
  std::replace(choices.begin(), choices.end(), '|', ' ');
  const auto words = army::words_in(choices);
  return {{words.begin(), words.end()}};
}

Completions after_command(const cli::Command& command, const Names& before, const std::string& current) {
  const std::vector<cli::Flag> flags = cli::flags_of(command);
  const Typed typed = read_typed(flags, before);
  if (const cli::Flag* flag = typed.awaiting_value) {
    if (flag->name == cli::flags::with.name) {
      return {link::names_in(folders_beside(typed, "variants")), true};
    }
    return for_kind(flag->name == cli::flags::engine.name ? "jit|interpreter" : flag->value, typed);
  }
  if (current.starts_with('-')) {
    Names names{"--help"};
    for (const cli::Flag& flag : flags) {
      if (!flag.help.empty()) {
        names.emplace_back(flag.name);
      }
    }
    return {names};
  }
  const std::vector<std::string_view> kinds = army::words_in(command.operands);
  if (kinds.empty() || typed.operands.size() >= command.most_operands) {
    return {};
  }
  return for_kind(kinds[std::min(typed.operands.size(), kinds.size() - 1)], typed);
}

Completions candidates(const Names& before, const std::string& current) {
  const bool wants_command = before.empty() || before == Names{"help"};
  Names names{"--help", "--version"};
  if (!current.starts_with('-')) {
    names = {"help"};
  }
  for (const cli::Command& command : cli::commands()) {
    if (!wants_command && command.name == before.front()) {
      return after_command(command, before, current);
    }
    names.emplace_back(command.name);
  }
  return {wants_command ? names : Names{}};
}

}  // namespace

Completions complete(std::vector<std::string> words) {
  std::string current;
  if (!words.empty()) {
    current = words.back();
    words.pop_back();
  }
  Completions found = candidates(words, current);
  std::set<std::string> fitting;
  for (const std::string& word : found.words) {
    if (word.starts_with(current) && printable(word) == word) {
      fitting.insert(word);
    }
  }
  found.words.assign(fitting.begin(), fitting.end());
  return found;
}

std::optional<std::string_view> completion_script(std::string_view shell) {
  return shell == "bash"   ? std::optional(bash_template)
         : shell == "zsh"  ? std::optional(zsh_template)
         : shell == "fish" ? std::optional(fish_template)
                           : std::nullopt;
}

}  // namespace drillbook::scaffold
