#include "tools/packages/transaction.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>
#include <utility>

#include "compiler/link/locate.h"
#include "tools/ask/library.h"
#include "tools/packages/messages.h"
#include "tools/packages/refusal.h"
#include "tools/packages/vet.h"

namespace drillbook::packages {
namespace {

/// Shipped rulesets are looked up first, as is a game's own variant.
void check_name_is_free(const std::string& name, std::vector<Diagnostic>& warnings) {
  const Path shipped = ask::shipped_rulesets();
  if (link::find_named(name, {shipped})) {
    refuse(messages::name_shipped, {name});
  }
  for (const std::string& game : link::names_in({shipped})) {
    if (link::find_named(name, {shipped / game / "variants"})) {
      warnings.push_back(make_diagnostic(messages::name_of_variant, {}, {name, game}));
    }
  }
}

}  // namespace

Transaction::Transaction(bool force)
    : force_(force), installed_(installed_folder()), waiting_(installed_ / ".waiting") {
  create_directories(installed_);
  lock_ = open((installed_ / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, DEFFILEMODE);
  if (lock_ < 0 || flock(lock_, LOCK_EX) != 0) {
    throw std::system_error(errno, std::generic_category(), installed_.string());
  }
  remove_all(waiting_);  // Left by one that was interrupted.
  create_directory(waiting_);
}

Transaction::~Transaction() {
  std::error_code ignored;
  remove_all(waiting_, ignored);
  close(lock_);
}

const Change* Transaction::change_to(const std::string& name) const {
  const auto found = std::find_if(changes.begin(), changes.end(),
                                  [&](const Change& change) { return change.subject().package.name == name; });
  return found == changes.end() ? nullptr : &*found;
}

std::optional<Shelved> Transaction::to_be_replaced(const std::string& name) const {
  for (const Path& path : {installed_ / (name + ".drill"), installed_ / name}) {
    if (exists(symlink_status(path))) {
      Shelved old = shelved_at(path);
      if (!old.origin) {
        refuse(messages::not_added, {path.string()});
      }
      return old;
    }
  }
  return std::nullopt;
}

void Transaction::require_unedited(const Shelved& shelved) const {
  if (!force_ && shelved.is_edited()) {
    refuse(messages::edited, {shelved.path.string(), shelved.package.name});
  }
}

void Transaction::install(const Fetched& fetched, const std::string& name) {
  const Origin& origin = fetched.origin;
  const Path unnamed = waiting_ / ".unnamed";
  write_files(fetched.files, unnamed);
  write_files({{std::string(origin_file), nlohmann::ordered_json(origin).dump(2) + "\n"}}, unnamed);
  const Package package = describe(unnamed, origin.source);
  if (!name.empty() && package.name != name) {
    refuse(messages::renamed, {name, origin.source, package.name});
  }
  if (change_to(package.name) != nullptr) {
    refuse(messages::unreadable, {origin.source, "another in this command is named `" + package.name + "` too"});
  }
  check_name_is_free(package.name, warnings);
  if (package.version.empty()) {
    warnings.push_back(make_diagnostic(messages::no_version, {}, {package.name}));
  }
  Change change{to_be_replaced(package.name), Shelved{package, installed_ / package.name, origin}};
  if (change.before && change.before->origin) {
    const Origin& old = *change.before->origin;
    if (!force_ && name.empty() && old.source != origin.source && old.hash != origin.hash) {
      refuse(messages::name_taken, {package.name, old.source});
    }
    require_unedited(*change.before);
    change.is_needed = old != origin || change.before->is_edited();
  }
  if (change.is_needed) {
    std::filesystem::rename(unnamed, waiting_ / package.name);
  }
  remove_all(unnamed);
  changes.push_back(std::move(change));
}

void Transaction::remove(const std::string& name) {
  if (change_to(name) == nullptr) {
    const Shelved old = added_package(name);
    require_unedited(old);
    changes.push_back({old, std::nullopt});
  }
}

void Transaction::vet_dependants(const std::vector<Path>& folders) const {
  for (const Shelved& other : shelved_in(installed_)) {
    if (const Change* own = change_to(other.package.name); own != nullptr && own->is_needed) {
      continue;
    }
    bool is_affected = false;
    for (const std::string& base : all_bases(other.package, folders)) {
      const Change* change = ask::is_hidden_by_shipped(base) ? nullptr : change_to(base);
      if (change != nullptr && !change->after) {
        refuse(messages::breaks_another, {other.package.name});
      }
      is_affected = is_affected || (change != nullptr && change->is_needed && change->before);
    }
    try {
      if (is_affected) {
        vet(other.path, folders);
      }
    } catch (Refusal& refusal) {
      std::erase_if(refusal.diagnostics, [](const Diagnostic& one) { return one.code == messages::faulty.code; });
      refusal.diagnostics.push_back(make_diagnostic(messages::breaks_another, {}, {other.package.name}));
      throw;
    }
  }
}

bool Transaction::move(const Change& change, bool undo) const {
  Path from = waiting_ / change.subject().package.name;
  Path to = change.subject().path;
  if (change.after.has_value() == undo) {
    std::swap(from, to);
  }
  const unsigned manner = change.before && change.after ? RENAME_EXCHANGE : 0;
  return !change.is_needed || renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), manner) == 0;
}

void Transaction::commit() {
  const std::vector<Path> folders{ask::shipped_rulesets(), waiting_, installed_};
  for (const Change& change : changes) {
    if (change.after && change.is_needed) {
      vet(waiting_ / change.after->package.name, folders);
    }
  }
  if (!force_) {
    vet_dependants(folders);
  }
  // Only the renaming is left, and stopping now could part a package from its base.
  for (const int interruption : {SIGINT, SIGTERM, SIGHUP}) {
    std::signal(interruption, SIG_IGN);
  }
  for (std::size_t done = 0; done < changes.size(); ++done) {
    if (!move(changes[done], false)) {
      const int cause = errno;
      while (done > 0) {
        move(changes[--done], true);
      }
      throw std::system_error(cause, std::generic_category(), installed_.string());
    }
  }
}

}  // namespace drillbook::packages
