// Finds the ruleset of which a file is part.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "compiler/link/link.h"
#include "tools/lsp/places.h"
#include "tools/lsp/words.h"

namespace drillbook::lsp {

using Buffers = std::map<Path, std::string>;  // By `link::identity_of`.

/// What to load so that the file is checked in its context: itself, if nothing nearby imports it.
link::Request request_around(const Path& file, const Buffers& buffers);

/// The file that a quoted path, or else a name in the standard library, stands for after `import`.
Path imported_path(const Sources& sources, const Word& operand);

}  // namespace drillbook::lsp
