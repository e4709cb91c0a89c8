#include "tools/cli/slips.h"

#include <fmt/core.h>

#include <filesystem>

#include "compiler/link/locate.h"
#include "compiler/source/messages.h"
#include "compiler/source/unicode.h"
#include "tools/ask/library.h"
#include "tools/cli/flags.h"
#include "tools/cli/lone_operand.h"
#include "tools/report/status.h"
#include "tools/report/words.h"

namespace drillbook::cli {
namespace {

bool takes_query(const Arguments& arguments) {
  return arguments.command != nullptr && arguments.command->operands.find("QUERY") != std::string_view::npos;
}

std::filesystem::file_status status_of(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::status(path, ignored);
}

bool is_ruleset(const std::string& operand) {
  return link::ending_of(operand) == ".drill" || is_directory(status_of(operand)) || ask::ruleset_named(operand);
}

std::string advice_on_spare(const std::string& operand, const Arguments& arguments) {
  const std::string plain = plain_form(operand);
  const std::size_t name = plain.find_first_not_of('-');
  if (name != 0 && name != std::string::npos && plain[name] >= 'a' && plain[name] <= 'z') {
    return fmt::format("A flag starts with two plain hyphens: --{}", plain.substr(name));
  }
  return arguments.given.contains("--dice") ? "Give the faces with commas and no spaces: --dice 3,4"
                                            : "Put quotes round a query that has spaces: drillbook odds '2d6 + 1'";
}

/// Whether the only operand may be a query about a game, whichever way it was taken.
bool lacks_ruleset(const Diagnostic& diagnostic, const Arguments& arguments) {
  if (!takes_query(arguments) || arguments.operands.size() != 1 || is_ruleset(arguments.operands[0])) {
    return false;
  }
  const std::string& operand = arguments.operands[0];
  if (!means_ruleset(operand)) {
    return diagnostic.code == "unknown-name" && !arguments.has(flags::with);
  }
  return diagnostic.code == drillbook::messages::file_missing.code && operand.find('/') == std::string::npos &&
         !exists(status_of(operand));
}

}  // namespace

void check_ruleset_is_first(const Arguments& arguments) {
  if (arguments.operands.size() != 2) {
    return;
  }
  const std::string& first = arguments.operands[0];
  const std::string& second = arguments.operands[1];
  const bool may_be_misspelt = means_ruleset(first) && link::ending_of(first).empty();
  if (first.empty() || may_be_misspelt || is_ruleset(first)) {
    return;
  }
  if (is_ruleset(second)) {
    throw UsageError(fmt::format("the ruleset `{}` must come first", second),
                     fmt::format("Write: drillbook {} {} {}", arguments.command->name, report::shell_word(second),
                                 report::shell_word(first)));
  }
  if (takes_query(arguments) && !means_ruleset(first) && !exists(status_of(first))) {
    throw UsageError(fmt::format("`{}` is a query and not a ruleset, but `{}` comes after it", first, second),
                     advice_on_spare(second, arguments));
  }
}

Diagnostic for_command_line(Diagnostic diagnostic, const Arguments& arguments) {
  report::reword_path_help(diagnostic, "A path on the command line starts from the current folder.");
  if (lacks_ruleset(diagnostic, arguments)) {
    diagnostic.help += fmt::format(" No ruleset was named: to ask about a game, write `drillbook {} GAME {}`.",
                                   arguments.command->name, report::shell_word(arguments.operands[0]));
  }
  return diagnostic;
}

}  // namespace drillbook::cli
