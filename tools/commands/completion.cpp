#include "tools/scaffold/completion.h"

#include <limits>

#include "tools/cli/session.h"

namespace drillbook::cli {
namespace {

/// How the scripts ask for candidates.
constexpr Flag suggest_words{"--suggest", "", ""};

void print_completion(Session& session) {
  const std::vector<std::string>& operands = session.arguments.operands;
  if (session.arguments.has(suggest_words)) {
    const scaffold::Completions found = scaffold::complete(operands);
    std::string lines = found.offers_paths ? "paths\n" : "words\n";
    for (const std::string& word : found.words) {
      lines += word + "\n";
    }
    session.print(lines);
    session.result = {{"words", found.words}, {"paths", found.offers_paths}};
    return;
  }
  const auto script = operands.size() == 1 ? scaffold::completion_script(operands[0]) : std::nullopt;
  if (!script) {
    throw UsageError("`completion` needs one shell: bash, zsh or fish",
                     "For bash, add this to ~/.bashrc: eval \"$(drillbook completion bash)\"");
  }
  session.print(*script);
  session.result["script"] = *script;
}

[[maybe_unused]] const bool completion_added = add_command({
    .rank = 230,
    .name = "completion",
    .operands = "bash|zsh|fish",
    .most_operands = std::numeric_limits<std::size_t>::max(),
    .summary = "Prints a script that lets the Tab key complete commands and names",
    .examples = {"bash >> ~/.bashrc", "zsh >> ~/.zshrc", "fish > ~/.config/fish/completions/drillbook.fish"},
    .flags = {suggest_words},
    .run = print_completion,
});

}  // namespace
}  // namespace drillbook::cli
