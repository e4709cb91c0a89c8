#include "tools/packages/command_line.h"

#include <fmt/core.h>

#include <system_error>
#include <utility>

#include "tools/cli/console.h"
#include "tools/os/save.h"
#include "tools/packages/messages.h"
#include "tools/packages/refusal.h"

namespace drillbook::packages {
namespace {

/// A word for programs, and a sentence for people.
std::pair<std::string, std::string> account_of(const Change& change) {
  const Package& package = change.subject().package;
  const std::string named = name_and_version(package);
  if (!change.before) {
    return {"added", fmt::format("Added {}.", named)};
  }
  if (!change.after) {
    return {"removed", fmt::format("Removed {}.", named)};
  }
  if (!change.is_needed) {
    const std::string tag = change.before->origin.value_or(Origin{}).tag;
    return {"unchanged", fmt::format("{} is unchanged{}.", named, tag.empty() ? "" : ", at its tag " + tag)};
  }
  const std::string& old = change.before->package.version;
  return {"updated", old == package.version || old.empty()
                         ? fmt::format("Updated {}.", named)
                         : fmt::format("Updated {} from {} to {}.", package.name, old, package.version)};
}

}  // namespace

void attempt(cli::Session& session, const std::function<void()>& work) {
  try {
    work();
  } catch (Refusal& refusal) {
    session.compilation.sources = std::move(refusal.sources);
    for (const Diagnostic& diagnostic : refusal.diagnostics) {
      session.report(diagnostic);
    }
  } catch (const cli::OutputError&) {
    throw;
  } catch (const std::system_error& error) {
    Diagnostic failure = make_diagnostic(messages::not_saved, {}, {error.what()});
    failure.severity = os::is_lack_of_room(error.code()) ? Severity::limit : failure.severity;
    session.report(failure);
  }
}

void change_packages(cli::Session& session, const std::function<void(Transaction&)>& plan) {
  session.result["packages"] = report::Json::array();
  attempt(session, [&] {
    Transaction transaction(session.arguments.has(force_flag));
    plan(transaction);
    transaction.commit();
    for (const Diagnostic& warning : transaction.warnings) {
      session.report(warning);
    }
    for (const Change& change : transaction.changes) {
      const auto [word, sentence] = account_of(change);
      report::Json json = package_json(change.subject());
      json["change"] = word;
      json["previous_version"] = change.before ? report::Json(change.before->package.version) : report::Json();
      session.result["packages"].push_back(std::move(json));
      session.print(printable(sentence) + "\n");
    }
    session.print(transaction.changes.empty() ? "There are no packages to change.\n" : "");
  });
}

report::Json package_json(const Shelved& shelved) {
  const Package& package = shelved.package;
  report::Json json{{"name", package.name},       {"title", package.title}, {"version", package.version},
                    {"licence", package.licence}, {"needs", package.needs}, {"path", shelved.path.string()}};
  json.update(report::Json(shelved.origin.value_or(Origin{})));
  return json;
}

std::string name_and_version(const Package& package) {
  return package.version.empty() ? package.name : package.name + " " + package.version;
}

}  // namespace drillbook::packages
