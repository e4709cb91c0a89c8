// What the text at a place stands for.
#pragma once

#include <optional>

#include "tools/lsp/things.h"
#include "tools/lsp/workspace.h"

namespace drillbook::lsp {

struct Meaning {
  Span written;
  Thing thing;
};

std::optional<Meaning> meaning_at(Analysis& analysis, Span file, std::uint32_t offset);

/// The file that an `import`, an `extends` or a table's `from` names at this place.
std::optional<Path> file_named_at(const Sources& sources, Span file, std::uint32_t offset);

}  // namespace drillbook::lsp
