#include "tools/packages/vet.h"

#include <algorithm>
#include <utility>

#include "compiler/driver/compilation.h"
#include "compiler/link/locate.h"
#include "compiler/source/messages.h"
#include "tools/ask/library.h"
#include "tools/ask/saved.h"
#include "tools/packages/messages.h"
#include "tools/packages/package.h"
#include "tools/packages/refusal.h"
#include "tools/packages/versions.h"

namespace drillbook::packages {
namespace {

void require_bases(const Package& package, const std::vector<Path>& folders) {
  for (const auto& [name, least] : package.needs) {
    const auto base = link::find_named(name, folders);
    if (!base) {
      refuse(messages::base_missing, {package.name, name});
    }
    if (least.empty()) {
      continue;
    }
    if (const std::string version = describe_leniently(*base).version; is_earlier(version, least)) {
      refuse(messages::base_too_old,
             {package.name, name, least, version.empty() ? "no version" : "version " + version});
    }
  }
}

}  // namespace

void vet(const Path& path, const std::vector<Path>& folders) {
  const std::string name = path.filename().string();
  require_bases(describe(path, name), folders);
  link::Request request = ask::request_for(path.string());
  request.ruleset_folders = folders;
  Compilation compilation;
  if (compilation.load(request)) {
    ask::lower_all_saved(compilation);
  }
  if (compilation.diagnostics.error_count() > 0) {
    std::vector<Diagnostic> diagnostics = compilation.diagnostics.take();
    // Its author has nothing to mend if it is this program that is too old.
    if (std::ranges::count(diagnostics, drillbook::messages::language_too_new.code, &Diagnostic::code) == 0) {
      diagnostics.push_back(make_diagnostic(messages::faulty, {}, {name}));
    }
    refuse_in(path, name, compilation.sources, std::move(diagnostics));
  }
}

}  // namespace drillbook::packages
