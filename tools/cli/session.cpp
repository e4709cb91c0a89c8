#include "tools/cli/session.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/ir/print.h"
#include "tools/ask/bounds.h"
#include "tools/ask/library.h"
#include "tools/ask/messages.h"
#include "tools/cli/flags.h"
#include "tools/cli/lone_operand.h"
#include "tools/cli/slips.h"
#include "tools/report/words.h"

namespace drillbook::cli {
namespace {

/// Even with --all, a run that never ends must not fill the memory.
constexpr std::size_t most_story_lines = 1'000'000;

/// A query may run over several lines, and must keep them.
std::string printable_lines(std::string_view text) {
  std::string lines;
  for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n')) {
    lines += printable(text.substr(0, at)) + "\n";
    text.remove_prefix(at + 1);
  }
  return lines + printable(text);
}

UsageError missing(std::string_view what, const Command& command) {
  return UsageError(fmt::format("`{}` needs {}", command.name, what),
                    fmt::format("For example: drillbook {} {}", command.name, command.examples.front()));
}

void warn_if_hidden(Session& session, const std::string& rules) {
  if (ask::is_hidden_by_shipped(rules)) {
    session.report(make_diagnostic(ask::messages::ruleset_hidden, {}, {rules}));
  }
}

}  // namespace

Subject Session::subject() const {
  const auto& operands = arguments.operands;
  if (operands.empty()) {
    throw missing("a ruleset or a query", *arguments.command);
  }
  if (operands.size() > 1) {
    return {operands[0], operands[1]};
  }
  return means_ruleset(operands[0]) ? Subject{operands[0]} : Subject{"", operands[0]};
}

std::string Session::rules() const {
  if (arguments.operands.empty() || arguments.operands.front().empty()) {
    throw missing("a ruleset", *arguments.command);
  }
  return arguments.operands.front();
}

void Session::set_limits() {
  for (const auto& [flag, limit, unit] : flags::limits) {
    if (const auto number = arguments.number(flag, 1, static_cast<std::uint64_t>(ask::highest_limit / unit))) {
      compilation.limits.*limit = static_cast<std::int64_t>(*number) * unit;
    }
  }
}

bool Session::load(const std::string& rules, const std::optional<Purpose>& purpose) {
  check_ruleset_is_first(arguments);
  warn_if_hidden(*this, rules);
  set_limits();
  const link::Request request = ask::request_for(rules, arguments.values(flags::with));
  const bool loaded = purpose ? compilation.load(request, *purpose) : compilation.load(request);
  report_compiler();
  return loaded;
}

std::optional<Battle> Session::load_battle(const std::string& rules, const std::string& scenario) {
  check_ruleset_is_first(arguments);
  warn_if_hidden(*this, rules);
  set_limits();
  auto battle = compilation.load_battle(ask::request_for(rules, arguments.values(flags::with)), scenario);
  report_compiler();
  return battle;
}

void Session::report_compiler() {
  for (const Diagnostic& diagnostic : compilation.diagnostics.take()) {
    report(diagnostic);
  }
}

void Session::report(const Diagnostic& diagnostic, const std::string& reproduce) {
  const Diagnostic shown = for_command_line(diagnostic, arguments);
  status = std::max(status, report::status_after(shown.severity));
  console.err((diagnostics_.empty() ? "" : "\n") + render(shown, compilation.sources, console.colours_err()));
  diagnostics_.push_back(report::diagnostic_json(shown, compilation.sources));
  if (!reproduce.empty()) {
    console.err(fmt::format("  To see it happen: {}\n", printable_lines(reproduce)));
    diagnostics_.back()["reproduce"] = reproduce;
  }
}

void Session::report_in_file(const Diagnostic& diagnostic, const std::string& file, std::size_t line) {
  report(diagnostic);
  diagnostics_.back()["file"] = file;
  if (line != 0) {
    diagnostics_.back()["line"] = line;
  }
}

void Session::report_failure(const ask::Failure& failure, const Subject& asked) {
  if (!failure.fault) {
    report(failure.diagnostic);
    return;
  }
  std::optional<std::uint64_t> seed;
  if (const auto narrated = compilation.lower_query(*asked.query, Narration::on)) {
    seed = ask::find_seed(*narrated, compilation.sources, compilation.limits, failure);
  }
  compilation.diagnostics.take();  // They were reported when the query was first lowered.
  report(failure.diagnostic, seed ? fmt::format("{} --seed {}", roll_command(asked), *seed) : command_line);
}

std::string Session::roll_command(const Subject& asked) const {
  return fmt::format("drillbook roll{} {}{}", asked.rules.empty() ? "" : " " + report::shell_word(asked.rules),
                     report::shell_word(*asked.query), flags_again());
}

std::string Session::flags_again(std::vector<Flag> wanted) const {
  wanted.push_back(flags::with);
  for (const flags::LimitFlag& limit : flags::limits) {
    wanted.push_back(limit.flag);
  }
  std::string words;
  for (const Flag& flag : wanted) {
    for (const std::string& value : arguments.values(flag)) {
      words += fmt::format(" {} {}", flag.name, report::shell_word(value));
    }
  }
  return words;
}

void Session::show(const ir::Program& program) {
  if (arguments.has(flags::show_ir)) {
    console.err(printable_lines(ir::print(program)));
  }
}

report::Style Session::style() const {
  return {console.colours_out(), arguments.has(flags::all), arguments.has(flags::assumptions)};
}

ask::Telling Session::telling() {
  return {arguments.has(flags::all) ? most_story_lines : ask::usual_story_lines, console.watcher()};
}

void Session::print(std::string_view text) {
  if (!json_) {
    console.out(text);
  }
}

void Session::finish() {
  if (json_) {
    report::conclude(result, status, std::move(diagnostics_));
    console.out(report::json_text(result));
  }
}

}  // namespace drillbook::cli
