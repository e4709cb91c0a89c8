// What an import did, for a reader and for a program.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/battlescribe/roster.h"
#include "tools/battlescribe/save_package.h"
#include "tools/report/json.h"
#include "tools/translate/translate.h"

namespace drillbook::battlescribe {

struct Summary {
  const System& system;
  const translate::Translation& translation;
  std::filesystem::path folder;
  std::vector<ImportedRoster> rosters;
  Changes changes;
  std::string onto;     // As it was asked for. Empty if the package has no base.
  std::string adapter;  // One that such a package could have been imported onto.
};

/// Unless `in_full`, it names only the commonest omissions of each kind.
std::string summary_text(const Summary& summary, bool in_full);
report::Json summary_json(const Summary& summary);

}  // namespace drillbook::battlescribe
