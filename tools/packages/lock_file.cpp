#include "tools/packages/lock_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/link/locate.h"
#include "compiler/source/read_file.h"
#include "tools/ask/library.h"
#include "tools/packages/messages.h"
#include "tools/packages/refusal.h"

namespace drillbook::packages {
namespace {

using Json = nlohmann::ordered_json;

constexpr int lock_format = 1;

std::string shipped_hash(const std::string& name) {
  const auto path =
      name == "stdlib" ? std::optional(ask::stdlib_folder()) : link::find_named(name, {ask::shipped_rulesets()});
  return path ? hash_at(*path) : "";
}

Path folder_of_lock(const Path& file) { return link::identity_of(absolute(file).parent_path()); }

/// A lock file is passed round, so a password or token in a web address is left out.
std::string shareable(std::string source, const Path& folder) {
  if (source.starts_with("http://") || source.starts_with("https://")) {
    const std::size_t host = source.find("//") + 2;
    const std::size_t at = source.rfind('@', source.find('/', host));
    return at == std::string::npos ? source : source.erase(host, at + 1 - host);
  }
  const Path relative = Path(source).lexically_relative(folder);
  return relative.empty() || *relative.begin() == ".." ? source : "./" + relative.string();
}

Lock lock_from(const Json& json, const Path& file) {
  if (const Json& format = json.at("format"); format != lock_format) {
    refuse(messages::bad_lock, {file.string(), fmt::format("it has format {}, and this Drillbook reads only {}",
                                                           printable(format.dump()), lock_format)});
  }
  Lock lock{json.at("drillbook").get<std::string>(), {}, json.at("shipped").get<std::map<std::string, std::string>>()};
  for (const Json& entry : json.at("packages").get_ref<const Json::array_t&>()) {
    Pin pin{entry.at("name").get<std::string>(), entry.at("version").get<std::string>(), entry.get<Origin>()};
    if (pin.name.empty() || !pin.origin.hash.starts_with("sha256:")) {
      refuse(messages::bad_lock, {file.string(), "a package lacks its name or its hash"});
    }
    if (!pin.origin.source.empty() && !is_url(pin.origin.source)) {
      pin.origin.source = link::identity_of(folder_of_lock(file) / pin.origin.source).string();
    }
    lock.packages.push_back(std::move(pin));
  }
  return lock;
}

}  // namespace

Lock lock_of_installed() {
  Lock lock{DRILLBOOK_VERSION, {}, {{"stdlib", shipped_hash("stdlib")}}};
  for (const Shelved& shelved : shelved_in(installed_folder())) {
    const Package& package = shelved.package;
    const Origin origin = shelved.origin.value_or(Origin{.hash = hash_at(shelved.path)});
    if (origin.hash.empty()) {
      refuse(messages::unreadable, {shelved.path.string(), "it is too large, or not all plain files"});
    }
    if (shelved.is_edited()) {
      refuse(messages::edited, {shelved.path.string(), package.name});
    }
    if (ask::is_hidden_by_shipped(package.name)) {
      refuse(messages::name_shipped, {package.name});
    }
    lock.packages.push_back({package.name, package.version, origin});
    for (const std::string& base : all_bases(package, {ask::shipped_rulesets()})) {
      if (const std::string hash = shipped_hash(base); !hash.empty()) {
        lock.shipped[base] = hash;
      }
    }
  }
  return lock;
}

Json lock_json(const Lock& lock, const Path& file) {
  Json packages = Json::array();
  for (const Pin& pin : lock.packages) {
    Json entry{{"name", pin.name}, {"version", pin.version}};
    entry.update(Json(pin.origin));
    entry["source"] = shareable(pin.origin.source, folder_of_lock(file));
    packages.push_back(std::move(entry));
  }
  return {{"format", lock_format}, {"drillbook", lock.release}, {"packages", packages}, {"shipped", lock.shipped}};
}

Lock read_lock(const Path& file) {
  const auto bytes = bytes_of_file(file);
  if (!bytes) {
    refuse(messages::bad_lock, {file.string(), "it is missing, or cannot be opened"});
  }
  const auto stay_shallow = [&](int depth, Json::parse_event_t, const Json&) {
    if (depth > 8) {
      refuse(messages::bad_lock, {file.string(), "it is nested too deeply"});
    }
    return true;
  };
  const std::string text = decode_text(*bytes).value_or("");
  try {
    // A path may hold curly quotes of its own, so they are straightened only where the file is not JSON without that.
    return lock_from(Json::parse(Json::accept(text) ? text : plain_form(text), stay_shallow), file);
  } catch (const Json::exception& error) {
    const std::string cause = error.what();
    refuse(messages::bad_lock, {file.string(), cause.substr(cause.find("] ") + 2)});
  }
}

std::vector<Diagnostic> package_differences(const Lock& lock, const Path& file) {
  std::vector<Diagnostic> differences;
  for (const Pin& pin : lock.packages) {
    // The one that the name would really give.
    const auto path = ask::ruleset_named(pin.name);
    if (path && hash_at(*path) == pin.origin.hash) {
      continue;
    }
    const std::string version = path ? describe_leniently(*path).version : "";
    std::string how = path ? "has other files than the lock file pins" : "is in the lock file, but is not installed";
    if (path && version != pin.version) {
      how = fmt::format("is at version \"{}\", but the lock file pins \"{}\"", version, pin.version);
    }
    differences.push_back(make_diagnostic(messages::lock_differs, {}, {pin.name, how, file.string()}));
  }
  return differences;
}

std::vector<Diagnostic> shipped_differences(const Lock& lock) {
  std::vector<Diagnostic> differences;
  for (const auto& [name, hash] : lock.shipped) {
    if (shipped_hash(name) != hash) {
      differences.push_back(make_diagnostic(messages::release_differs, {}, {name, lock.release}));
    }
  }
  return differences;
}

void install_locked(const Lock& lock, Transaction& transaction) {
  for (const Pin& pin : lock.packages) {
    const auto path = link::find_named(pin.name, {installed_folder()});
    if (path && hash_at(*path) == pin.origin.hash) {
      transaction.keep(shelved_at(*path));
      continue;
    }
    if (pin.origin.source.empty()) {
      refuse(messages::unreadable, {pin.name, "the lock file has no source for it, so add a copy of it first"});
    }
    const Fetched fetched = fetch(pin.origin);
    if (fetched.origin.hash != pin.origin.hash) {
      refuse(messages::source_differs, {pin.name, pin.origin.source});
    }
    transaction.install(fetched, pin.name);
  }
  for (Diagnostic& difference : shipped_differences(lock)) {
    difference.severity = Severity::warning;
    transaction.warnings.push_back(std::move(difference));
  }
}

}  // namespace drillbook::packages
