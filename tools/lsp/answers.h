// The results of the protocol's requests about one document.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "tools/lsp/workspace.h"

namespace drillbook::lsp {

using Json = nlohmann::json;

/// These three need a refreshed workspace.
Json answer_hover(const Workspace& workspace, const Document& document, Point point);
Json answer_definition(const Workspace& workspace, const Document& document, Point point);
Json answer_completion(const Workspace& workspace, const Document& document, Point point);

Json answer_symbols(const Document& document);
Json answer_formatting(const Document& document);

/// By URI, for each file that has any.
std::map<std::string, Json> diagnostics_by_file(const Workspace& workspace);

Json range_json(const Sources& sources, Span span);

}  // namespace drillbook::lsp
