// A lock file pins the version and content of each installed package, and of what they use that ships with Drillbook.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/packages/transaction.h"

namespace drillbook::packages {

struct Pin {
  std::string name;
  std::string version;
  Origin origin;  // With no source if it was copied in by hand.
};

struct Lock {
  std::string release;
  std::vector<Pin> packages;
  std::map<std::string, std::string> shipped;  // Hashes by name, with "stdlib" among them.
};

/// Throws Refusal if a package has been edited, since its source could not give the same files.
Lock lock_of_installed();

/// Sources in or below the file's folder are written relative to it, so that they can be sent along with it.
nlohmann::ordered_json lock_json(const Lock& lock, const Path& file);
/// Throws Refusal.
Lock read_lock(const Path& file);

std::vector<Diagnostic> package_differences(const Lock& lock, const Path& file);
std::vector<Diagnostic> shipped_differences(const Lock& lock);

/// Fetches only what is missing or different.
void install_locked(const Lock& lock, Transaction& transaction);

}  // namespace drillbook::packages
