// A thing's declaration, type, text, assumptions and modifiers, in Markdown.
#pragma once

#include <string>

#include "tools/lsp/things.h"
#include "tools/lsp/workspace.h"

namespace drillbook::lsp {

/// Also lists the modifiers of any open variant that builds on the thing.
std::string hover_text(const Thing& thing, const Analysis& analysis, const Workspace& workspace);

}  // namespace drillbook::lsp
