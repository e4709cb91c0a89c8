#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <iterator>

#include "tools/ask/messages.h"
#include "tools/cli/flags.h"
#include "tools/cli/method_flags.h"
#include "tools/cli/output_path.h"
#include "tools/cli/save_result.h"
#include "tools/cli/session.h"
#include "tools/report/words.h"
#include "tools/serve/cards.h"
#include "tools/serve/html.h"
#include "tools/serve/job.h"
#include "tools/serve/load_listener.h"
#include "tools/serve/messages.h"
#include "tools/serve/site.h"

namespace drillbook::cli {
namespace {

constexpr Flag port_flag{"--port", "N", "The port to serve on, or 0 for any that is free (8420, if it is free)"};
constexpr Flag export_flag{"--export", "FILE.html", "Write the saved questions' odds as one web page, with no server"};

constexpr int usual_port = 8420;
constexpr int highest_port = 65535;

std::atomic<bool> serving_should_end = false;

void work_for_server(Session& session) {
  alarm(static_cast<unsigned>(std::chrono::seconds(serve::longest_job).count()));
  session.console.out(serve::carry_out(std::string(std::istreambuf_iterator<char>(std::cin), {})));
}

/// A variant is set beside its nearest base, and what it moved most comes first.
void export_results(Session& session, const serve::Setup& setup, const std::string& file) {
  serve::Sides sides{&session.compilation};
  std::optional<diff::Version> base;
  std::string cards;
  const std::vector<serve::Rival> rivals = serve::rivals_of(setup, session.compilation.ruleset());
  if (!rivals.empty() && rivals.front().is_base &&
      base.emplace(rivals.front().request, setup.limits, setup.method).is_sound()) {
    sides.insert(sides.begin(), &base->compilation);
    cards = serve::changes_card(*base, diff::Version(setup.request(), setup.limits, setup.method), true);
  }
  const std::vector<serve::Question> questions = serve::saved_questions(sides);
  if (questions.empty()) {
    Diagnostic none = make_diagnostic(ask::messages::no_questions, {}, {setup.rules});
    none.help = "`--export` writes their odds. Save one in the file: question \"Two dice\": 2d6";
    session.report(none);
    return;
  }
  std::vector<serve::Card> answers;
  answers.reserve(questions.size());
  for (const serve::Question& question : questions) {
    answers.push_back(serve::odds_card(sides, question, setup.method));
  }
  std::stable_sort(answers.begin(), answers.end(),
                   [](const serve::Card& one, const serve::Card& other) { return one.moved > other.moved; });
  for (const serve::Card& card : answers) {
    cards += card.html;
    for (const Diagnostic& failure : card.failures) {
      session.report(failure);
    }
  }
  if (!save_result(session, file, serve::results_file(serve::title_of(sides), cards))) {
    return;
  }
  session.result = {{"file", file}, {"questions", questions.size()}};
  session.print(fmt::format("Wrote {} to {}.\n", report::counted(questions.size(), "question"), printable(file)));
}

void serve_until_stopped(Session& session, const serve::Setup& setup, std::optional<std::uint64_t> wanted_port) {
  std::optional<serve::Site> site;  // It outlives the listener, whose threads use it.
  std::string reason;
  const auto listener = serve::load_listener(reason);
  if (!listener) {
    session.report(make_diagnostic(serve::messages::server_missing, {}, {reason}));
    return;
  }
  int port = listener->bind(static_cast<int>(wanted_port.value_or(usual_port)));
  if (port == 0 && !wanted_port) {
    port = listener->bind(0);
  }
  if (port == 0) {
    session.report(make_diagnostic(serve::messages::port_taken, {}, {std::to_string(wanted_port.value_or(0))}));
    return;
  }
  if (!site.emplace(setup, port).has_files()) {
    return;
  }
  session.status = Status::fine;  // Errors in the rules can be mended while the page is open.
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, [](int) { serving_should_end = true; });
  }
  listener->start(site->service());
  const std::string address = fmt::format("http://127.0.0.1:{}/", port);
  session.print(fmt::format("Open {} in your browser. It follows every save. Ctrl-C stops it.\n", address));
  session.result = {{"address", address}, {"port", port}};
  session.finish();
  while (!serving_should_end) {
    site->follow_saves(std::chrono::milliseconds(200));
  }
  site->stop_work();
}

void serve_rules(Session& session) {
  const Arguments& arguments = session.arguments;
  if (arguments.has(serve::worker_flag)) {
    work_for_server(session);
    return;
  }
  const auto file = output_path(arguments, export_flag, {".html", ".htm"}, "page");
  const auto port = arguments.number(port_flag, 0, highest_port);
  if (file && port) {
    throw UsageError("`--export` starts no server, so it takes no `--port`");
  }
  const ask::Method method = method_in(arguments, ask::Method::Kind::exact_if_quick);
  const bool is_sound = session.load(session.rules());
  const serve::Setup setup{session.rules(), arguments.values(flags::with), session.compilation.limits, method};
  if (!file) {
    serve_until_stopped(session, setup, port);
  } else if (is_sound) {
    export_results(session, setup, file->string());
  }
  if (serving_should_end && session.wants_json()) {
    std::quick_exit(0);  // The one object was written at the start, for it has the address.
  }
}

[[maybe_unused]] const bool serve_added = add_command({
    .rank = 85,
    .name = "serve",
    .operands = "RULES",
    .most_operands = 1,
    .summary = "A page on this computer, with menus and charts, that follows every save",
    .examples = {"my_game.drill", "my_game.drill --with house_rules.drill --port 9000",
                 "my_game.drill --export results.html"},
    .flags = {port_flag, export_flag, flags::trials, flags::seed, flags::threads, serve::worker_flag},
    .run = serve_rules,
});

}  // namespace
}  // namespace drillbook::cli
