#include "tools/diff/command_line.h"

#include <algorithm>
#include <utility>

#include "tools/cli/flags.h"
#include "tools/cli/method_flags.h"

namespace drillbook::diff {
namespace {

constexpr cli::Flag match_ups_flag{"--match-ups", "", "Try the ruleset's fights even if it has saved questions"};
constexpr cli::Flag most_flag{"--most", "N", "How many match-ups to try (100)"};
constexpr cli::Flag sample_flag{"--sample", "", "Sample even where exact odds would be quick"};

constexpr std::uint64_t highest_most = 100'000;

}  // namespace

std::vector<cli::Flag> comparing_flags() {
  namespace flags = cli::flags;
  return {match_ups_flag, most_flag,      sample_flag,   flags::trials,
          flags::seed,    flags::threads, flags::engine, flags::all};
}

Scope scope_in(const cli::Arguments& arguments, std::optional<std::string> query) {
  Scope scope{std::move(query), arguments.has(match_ups_flag)};
  scope.most_match_ups = arguments.number(most_flag, 1, highest_most).value_or(scope.most_match_ups);
  return scope;
}

ask::Method method_for(cli::Session& session) {
  using Kind = ask::Method::Kind;
  const cli::Arguments& arguments = session.arguments;
  ask::Method method = cli::method_in(arguments, arguments.has(sample_flag) ? Kind::sampled : Kind::exact_if_quick);
  method.watcher = session.console.watcher();
  return method;
}

void report_all(cli::Session& session, const Version& version, const std::vector<Diagnostic>& diagnostics) {
  if (!diagnostics.empty()) {
    session.compilation.sources = version.sources();
  }
  for (const Diagnostic& diagnostic : diagnostics) {
    session.report(diagnostic);
  }
}

void report_failed_questions(cli::Session& session, const Comparison& comparison) {
  std::vector<Diagnostic> errors = comparison.after->diagnostics();
  const auto known = static_cast<std::ptrdiff_t>(errors.size());
  for (const Question& question : comparison.questions) {
    for (const Diagnostic& error : question.after->errors) {
      const auto is_same = [&](const Diagnostic& other) {
        return other.span == error.span && other.code == error.code;
      };
      if (question.verdict == Verdict::failed && std::none_of(errors.begin(), errors.end(), is_same)) {
        errors.push_back(error);
      }
    }
  }
  report_all(session, *comparison.after, {errors.begin() + known, errors.end()});
}

}  // namespace drillbook::diff
