#include "tools/cli/run.h"

#include <new>
#include <optional>
#include <system_error>

#include "compiler/source/language.h"
#include "tools/ask/interruption.h"
#include "tools/ask/messages.h"
#include "tools/cli/flags.h"
#include "tools/cli/help.h"
#include "tools/cli/messages.h"
#include "tools/cli/session.h"
#include "tools/cluster/checkpoint.h"
#include "tools/os/save.h"
#include "tools/report/words.h"

namespace drillbook::cli {
namespace {

void dispatch(Session& session, const std::vector<std::string>& words) {
  session.command_line = "drillbook";
  for (const std::string& word : words) {
    session.command_line += " " + report::shell_word(word);
  }
  session.arguments = parse_arguments(words);
  const Command* command = session.arguments.command;
  if (session.arguments.version) {
    session.print("drillbook " DRILLBOOK_VERSION " (language " + std::to_string(language_version) + ")\n");
    session.result["version"] = DRILLBOOK_VERSION;
    session.result["language"] = language_version;
  } else if (session.arguments.help) {
    const std::string help = command != nullptr ? command_help(*command) : general_help();
    session.print(help);
    session.result["help"] = help;
  } else {
    command->run(session);
  }
  if (ask::interruption()) {
    session.report(make_diagnostic(messages::cut_short, {}));
    session.result["interrupted"] = true;
    session.status = Status::interrupted;
  }
}

std::optional<Diagnostic> shortage_behind(const std::exception& error) {
  const auto* failed_call = dynamic_cast<const std::system_error*>(&error);
  // By number, because the web server's module uses another copy of the C++ library, with categories of its own.
  const std::error_code cause(failed_call == nullptr ? 0 : failed_call->code().value(), std::generic_category());
  if (os::is_lack_of_room(cause)) {
    return make_diagnostic(messages::output_failed, {}, {error.what()});
  }
  if (cause == std::errc::not_enough_memory) {
    return make_diagnostic(ask::messages::out_of_memory, {});
  }
  if (cause == std::errc::resource_unavailable_try_again) {
    return make_diagnostic(messages::out_of_threads, {});
  }
  return std::nullopt;
}

void dispatch_and_explain(Session& session, const std::vector<std::string>& words) {
  try {
    dispatch(session, words);
  } catch (const UsageError& error) {
    session.report(make_diagnostic(ask::messages::usage, {}, {error.what(), error.help}));
    session.status = Status::wrong_usage;
  } catch (const cluster::Refusal& refusal) {
    session.report(refusal.diagnostic);
  } catch (const OutputError&) {
    throw;
  } catch (const std::bad_alloc&) {
    session.report(make_diagnostic(ask::messages::out_of_memory, {}));
  } catch (const std::exception& error) {
    if (const auto shortage = shortage_behind(error)) {
      session.report(*shortage);
    } else {
      session.report(make_diagnostic(ask::messages::internal_fault, {}, {error.what()}), session.command_line);
    }
  }
}

}  // namespace

int run(const std::vector<std::string>& words, cluster::Team* team) {
  Session session(has_switch(words, flags::json.name));
  session.team = team;
  try {
    dispatch_and_explain(session, words);
    session.finish();
  } catch (const OutputError& error) {
    // A reader that has seen enough, as `head` does, is no fault.
    if (error.code() != std::errc::broken_pipe) {
      session.report(make_diagnostic(messages::output_failed, {}, {error.code().message()}));
    }
  }
  return static_cast<int>(session.status);
}

}  // namespace drillbook::cli
