#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "compiler/link/locate.h"
#include "compiler/syntax/parse.h"
#include "tools/cli/session.h"
#include "tools/os/save.h"
#include "tools/report/reference.h"
#include "tools/report/words.h"
#include "tools/scaffold/messages.h"
#include "tools/scaffold/starters.h"

namespace drillbook::cli {
namespace {

constexpr Flag extends_base{"--extends", "BASE", "Start a variant of this ruleset, given by name or path"};

scaffold::Heading heading_for(const std::string& words) {
  scaffold::Heading heading{name_from_words(words), printable(words)};
  if (!is_name(heading.name)) {
    throw UsageError(fmt::format("`{}` cannot name a ruleset", words),
                     "Begin with a letter, and avoid a lone word such as `if`. For example: drillbook new my_game");
  }
  std::replace(heading.title.begin(), heading.title.end(), '_', ' ');
  if (char& first = heading.title.front(); first >= 'a' && first <= 'z') {
    first = static_cast<char>(first - 'a' + 'A');
  }
  return heading;
}

scaffold::Base base_of(const std::string& given, const link::Ruleset& ruleset, const link::Path& file) {
  const link::Path& main_file = ruleset.layers[ruleset.top].file;
  return {report::reference_to(given, main_file, std::nullopt),
          report::reference_to(given, main_file, std::filesystem::absolute(file).parent_path())};
}

void suggest_steps(Session& session, const link::Path& path, const std::optional<std::string>& base) {
  const std::string file = report::shell_word(path.string());
  const std::vector<std::pair<std::string, std::string_view>> steps{
      {"test " + file, "checks its examples"},
      base ? std::pair(fmt::format("diff {} {}", report::shell_word(*base), file), "shows what it does to the odds")
           : std::pair("odds " + file, "answers its questions"),
      {"watch " + file, "shows what each save does to the odds"}};
  session.result["file"] = path.string();
  session.print(fmt::format("Created {}. Open it in any text editor, and try:\n", printable(path.string())));
  for (const auto& [command, purpose] : steps) {
    session.print(fmt::format("  drillbook {}  # {}\n", printable(command), purpose));
    session.result["next"].push_back("drillbook " + command);
  }
}

void start_ruleset(Session& session) {
  const Arguments& arguments = session.arguments;
  if (arguments.operands.empty()) {
    throw UsageError("`new` needs a name", "For example: drillbook new my_game");
  }
  link::Path file = arguments.operands[0];
  const bool is_file_name = link::ending_of(file) == ".drill";
  const scaffold::Heading heading = heading_for((is_file_name ? file.stem() : file.filename()).string());
  if (!is_file_name) {
    file.replace_filename(heading.name + ".drill");
  }
  const auto refuse = [&](const std::string& cause, const std::string& fix) {
    session.report(make_diagnostic(scaffold::messages::not_created, {}, {file.string(), cause, fix}));
  };
  const auto base = arguments.value(extends_base);
  if (base && base->empty()) {
    throw UsageError("`--extends` needs a ruleset");
  }
  if (base && !session.load(*base)) {
    return;
  }
  const auto text =
      base ? scaffold::variant_text(heading, base_of(*base, session.compilation.ruleset(), file), session.compilation)
           : scaffold::game_text(heading);
  if (!text) {
    refuse(fmt::format("`{}` cannot be extended under the name `{}`", *base, heading.name),
           "Choose another name, and see that the base has a `ruleset` line.");
  } else if (const std::error_code error = os::create_file(file, *text); error == std::errc::file_exists) {
    refuse("it exists already", "Choose another name, or move that file away.");
  } else if (os::is_lack_of_room(error)) {
    throw std::system_error(error, file.string());
  } else if (error) {
    refuse(error.message(), "Its folder must exist, and be one that you may write in.");
  } else {
    suggest_steps(session, file, base);
  }
}

[[maybe_unused]] const bool new_added = add_command({
    .rank = 200,
    .name = "new",
    .operands = "NAME",
    .most_operands = 1,
    .summary = "Starts a game or a variant from a working template",
    .examples = {"my_game", "house_rules --extends acwarmaster"},
    .flags = {extends_base},
    .run = start_ruleset,
});

}  // namespace
}  // namespace drillbook::cli
