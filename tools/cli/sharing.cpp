#include "tools/cli/sharing.h"

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <limits>
#include <set>
#include <utility>

#include "tools/cli/flags.h"
#include "tools/cli/session.h"
#include "tools/cli/sweeps.h"
#include "tools/cluster/foreman.h"
#include "tools/cluster/messages.h"
#include "tools/os/save.h"
#include "tools/report/words.h"

namespace drillbook::cli {
namespace {

/// The command line, less what changes only how the work is done or shown. The seed is compared by itself.
std::string question_in(const Arguments& arguments) {
  const std::set<std::string_view> aside{flags::checkpoint.name, flags::seed.name,       flags::threads.name,
                                         flags::engine.name,     flags::json.name,       flags::all.name,
                                         flags::show.name,       flags::csv.name,        flags::svg.name,
                                         flags::show_ir.name,    flags::assumptions.name};
  std::string question(arguments.command->name);
  for (const std::string& operand : arguments.operands) {
    question += " " + report::shell_word(operand);
  }
  for (const auto& [name, values] : arguments.given) {
    if (aside.contains(name)) {
      continue;
    }
    if (values.empty()) {
      question += fmt::format(" {}", name);
    }
    for (const std::string& value : values) {
      question += fmt::format(" {} {}", name, report::shell_word(value));
    }
  }
  return question;
}

std::uint32_t digest_of_rules(const Compilation& compilation) {
  std::uint32_t digest = 0;
  for (const auto& [file, layer] : compilation.ruleset().layer_of_file) {
    digest = cluster::digest_of(compilation.sources.text({file, 0, std::numeric_limits<std::uint32_t>::max()}), digest);
  }
  return digest;
}

void refuse_to_share_file(const Arguments& arguments, const std::string& file) {
  const auto full = [](const std::string& name) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(name, ignored), ignored);
  };
  for (const Flag& flag : {flags::csv, flags::svg, Flag{"--replay"}}) {
    if (const auto other = arguments.value(flag); other && full(*other) == full(file)) {
      throw UsageError(fmt::format("`--checkpoint` and `{}` both name `{}`", flag.name, file),
                       "Give each its own file.");
    }
  }
}

cluster::Checkpoint open_checkpoint(const std::string& file, const cluster::Identity& identity) {
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(file, ignored);
  if (exists(status) && !is_regular_file(status)) {
    throw UsageError(fmt::format("`{}` is not a file, so the checkpoint cannot take its place", file));
  }
  // An empty file holds nothing to lose, and is what `mktemp` leaves.
  if (!exists(status) || std::filesystem::is_empty(file, ignored)) {
    cluster::Checkpoint fresh{identity};
    const std::error_code error = os::save_file(file, checkpoint_bytes(fresh));
    if (os::is_lack_of_room(error)) {
      throw std::system_error(error, file);
    }
    if (error) {
      throw UsageError(fmt::format("the checkpoint `{}` cannot be written: {}", file, error.message()),
                       "Name a file in a folder that you may write in.");
    }
    return fresh;
  }
  const auto bytes = os::whole_file(file);
  if (!bytes) {
    throw cluster::Refusal(cluster::messages::checkpoint_unreadable, file, std::generic_category().message(errno));
  }
  return cluster::read_checkpoint(*bytes, file, identity);
}

std::optional<cluster::Journal> journal_for(Session& session, const ask::Method& method) {
  const auto file = session.arguments.value(flags::checkpoint);
  if (!file) {
    return std::nullopt;
  }
  refuse_to_share_file(session.arguments, *file);
  const cluster::Identity identity{DRILLBOOK_VERSION, question_in(session.arguments), method.seed,
                                   digest_of_rules(session.compilation)};
  // A full disk is no reason to throw the work away.
  auto save = [&session, file = *file, has_reported = false](const std::string& bytes) mutable {
    if (const auto error = os::save_file(file, bytes); error && !std::exchange(has_reported, true)) {
      session.report(make_diagnostic(cluster::messages::checkpoint_not_saved, {}, {file, error.message()}));
    }
  };
  return cluster::Journal{*file, open_checkpoint(*file, identity), std::move(save)};
}

}  // namespace

void share_work(Session& session, ask::Method& method) {
  auto journal = journal_for(session, method);
  if (journal || session.team != nullptr) {
    method.dispatcher = cluster::make_foreman(session.team, std::move(journal));
  }
}

}  // namespace drillbook::cli
