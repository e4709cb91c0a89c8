#include "tools/sheet/sheet.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <optional>

#include "compiler/check/model.h"
#include "compiler/source/spelling.h"
#include "compiler/syntax/loose_key.h"
#include "tools/cli/output_path.h"
#include "tools/cli/save_result.h"
#include "tools/cli/session.h"
#include "tools/sheet/messages.h"

namespace drillbook::cli {
namespace {

constexpr Flag sheet_out{"--out", "FILE.html", "Where to save the page (standard output)"};
constexpr Flag sheet_parts{"--parts", "NAMES", "Any of roster, armies, reference and cards, with commas between"};
constexpr Flag sheet_army{"--army", "ARMY", "Only this army's sheet and unit cards"};

std::vector<std::string> parts_wanted(const Arguments& arguments) {
  const bool has_list = arguments.operands.size() > 1;
  const std::vector<std::string> known(sheet::part_names.begin(), sheet::part_names.end());
  if (!arguments.has(sheet_parts)) {
    return {known.begin() + (has_list ? 0 : 1), known.end()};
  }
  std::vector<std::string> parts;
  for (const std::string& names : arguments.values(sheet_parts)) {
    const std::string ended = names + ",";
    for (std::size_t at = 0; at < ended.size(); at = ended.find(',', at) + 1) {
      const std::string name(trimmed(std::string_view(ended).substr(at, ended.find(',', at) - at)));
      if (std::find(known.begin(), known.end(), name) == known.end()) {
        throw UsageError(fmt::format("a sheet has no part `{}`", name),
                         fmt::format("The parts are {}.", list_in_words(known, "and")));
      }
      if (name == "roster" && !has_list) {
        throw UsageError("a roster needs an army list", "For example: drillbook sheet my_game.drill my_list.army");
      }
      if (std::find(parts.begin(), parts.end(), name) == parts.end()) {
        parts.push_back(name);
      }
    }
  }
  return parts;
}

std::string army_called(const check::Model& model, const std::string& words) {
  std::vector<std::string> known;
  for (const check::Named& one : model.armies) {
    if (loose_key(one.name) == loose_key(words) || loose_key(one.title) == loose_key(words)) {
      return one.name;
    }
    known.push_back(one.name);
  }
  const std::string listed = known.empty() ? "The ruleset has none." : "Try " + list_in_words(known, "or") + ".";
  throw UsageError(fmt::format("there is no army `{}`", words), spelling_hint(words, known, listed));
}

void deliver_sheet(Session& session, const sheet::Sheet& made, const std::optional<std::filesystem::path>& out) {
  session.result["parts"] = made.parts;
  if (!out) {
    session.print(made.html);
    session.result["html"] = made.html;
  } else if (save_result(session, *out, made.html)) {
    session.result["file"] = out->string();
    session.print(fmt::format("Wrote {}: {}. Open it in a browser to print it.\n", printable(out->string()),
                              list_in_words(made.parts, "and")));
  }
}

void print_sheet(Session& session) {
  const Arguments& arguments = session.arguments;
  sheet::Order order{parts_wanted(arguments)};
  const auto out = output_path(arguments, sheet_out, {".html", ".htm"}, "page");
  if (!session.load(session.rules())) {
    return;
  }
  Compilation& compilation = session.compilation;
  if (arguments.operands.size() > 1) {
    const auto verdict = compilation.judge_army(arguments.operands[1]);
    session.report_compiler();
    if (!verdict) {
      return;
    }
    order.list = sheet::Listed{arguments.operands[1], *verdict};
    order.army = verdict->army.empty() ? "" : army_called(compilation.model(), verdict->army);
    session.result["legal"] = verdict->problems.empty();
  }
  if (const auto wanted = arguments.value(sheet_army)) {
    order.army = army_called(compilation.model(), *wanted);
  }
  const sheet::Sheet made = sheet::make_sheet(compilation, order);
  if (made.parts.empty()) {
    session.report(make_diagnostic(sheet::messages::nothing_to_print, {}, {list_in_words(order.parts, "or")}));
    return;
  }
  deliver_sheet(session, made, out);
  if (order.list && !order.list->verdict.problems.empty()) {
    session.console.err("The list is not legal. Its roster says why.\n");
    session.status = std::max(session.status, Status::faulty_input);
  }
}

[[maybe_unused]] const bool sheet_added = add_command({
    .rank = 150,
    .name = "sheet",
    .operands = "RULES [LIST]",
    .most_operands = 2,
    .summary = "Makes army sheets, a quick reference, cards and a roster to print",
    .examples = {"my_game.drill --out my_game.html", "my_game.drill my_list.army --parts roster,cards --out army.html"},
    .flags = {sheet_out, sheet_parts, sheet_army},
    .run = print_sheet,
});

}  // namespace
}  // namespace drillbook::cli
