#include <fmt/core.h>

#include <chrono>
#include <limits>
#include <memory>
#include <utility>
#include <vector>

#include "compiler/link/parse_cache.h"
#include "tools/ask/library.h"
#include "tools/cli/file_watch.h"
#include "tools/cli/flags.h"
#include "tools/diff/command_line.h"
#include "tools/diff/output.h"
#include "tools/report/table.h"

namespace drillbook::cli {
namespace {

constexpr Flag saves_flag{"--saves", "N", "Stop after this many saves (never: press Ctrl-C)"};

class EditLoop {
 public:
  explicit EditLoop(Session& session)
      : session_(session),
        request_(ask::request_for(session.rules(), session.arguments.values(flags::with))),
        scope_(diff::scope_in(session.arguments,
                              session.arguments.operands.size() > 1 ? session.subject().query : std::nullopt)),
        method_(diff::method_for(session)) {}

  /// Reads the files, says what has changed, and says whether to go on. Each save has a line of JSON, and so a session
  /// of its own. The last has the command's, which gives the exit status.
  bool take_save(std::uint64_t number, bool is_last) {
    std::unique_ptr<diff::Version> version;
    files_.follow([&] {
      version = std::make_unique<diff::Version>(request_, session_.compilation.limits, method_);
      return version->is_sound();
    });
    const bool is_hopeless = number == 0 && !version->is_sound() && !is_worth_watching(version->diagnostics());
    const bool goes_on = !is_last && !is_hopeless;
    Session own(session_.wants_json());
    own.arguments = session_.arguments;
    Session& round = goes_on ? own : session_;
    if (!is_hopeless) {
      const std::string heading = number == 0 ? "Watching " + request_.rules : fmt::format("Save {}", number);
      round.print((number == 0 ? "" : "\n") + report::inked("== " + heading, report::Ink::bold, round.style().colour) +
                  "\n");
    }
    diff::report_all(round, *version, version->diagnostics());
    if (version->is_sound()) {
      show(round, *version);
      std::swap(last_good_, version);
    } else {
      if (goes_on) {
        round.print(last_good_ ? "The last results stand. The next save is compared with the last good one.\n"
                               : "Waiting for a save that mends this.\n");
      }
      round.result = last_result_;
    }
    round.result["save"] = number;
    if (goes_on) {
      round.finish();
    }
    return goes_on;
  }

  void wait() {
    while (!files_.wait_for_change(std::chrono::hours(1))) {
    }
  }

 private:
  void show(Session& round, diff::Version& version) {
    const diff::Comparison comparison = diff::compare(last_good_ ? *last_good_ : version, version, scope_);
    diff::report_failed_questions(round, comparison);
    if (round.wants_json()) {
      round.result = last_result_ = diff::comparison_json(comparison);
    } else {
      round.print((last_good_ ? diff::comparison_text : diff::standing_text)(comparison, round.style()));
    }
  }

  Session& session_;
  link::Request request_;
  diff::Scope scope_;
  ask::Method method_;
  link::ParseCache cache_;
  FileWatch files_;
  std::unique_ptr<diff::Version> last_good_;
  report::Json last_result_{{"changes", report::Json::array()}, {"questions", report::Json::array()}};
};

void watch_saves(Session& session) {
  constexpr std::uint64_t for_ever = std::numeric_limits<std::uint64_t>::max();
  const std::uint64_t saves = session.arguments.number(saves_flag, 0, for_ever).value_or(for_ever);
  session.set_limits();
  EditLoop loop(session);
  for (std::uint64_t number = 0; loop.take_save(number, number == saves); ++number) {
    loop.wait();
  }
}

std::vector<Flag> watching_flags() {
  std::vector<Flag> all = diff::comparing_flags();
  all.push_back(saves_flag);
  return all;
}

[[maybe_unused]] const bool watch_added = add_command({
    .rank = 81,
    .name = "watch",
    .operands = "RULES [QUERY]",
    .most_operands = 2,
    .summary = "At each save, which rules changed and which odds moved",
    .examples = {"my_game.drill", "acwarmaster --with my_variant.drill", "my_game.drill 'attack(guards, militia)'"},
    .flags = watching_flags(),
    .run = watch_saves,
});

}  // namespace
}  // namespace drillbook::cli
