// Pieces of HTML that the page and the results file share. Users' text is escaped on its way in.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/lower/legend.h"
#include "compiler/source/diagnostics.h"

namespace drillbook::serve {

/// `<tag class="kind">text</tag>`
std::string element(std::string_view tag, std::string_view kind, std::string_view text);

/// Each with its place, cause, line and likely fix. A place has no folder, for the results file is passed around.
std::string diagnostics_html(const std::vector<Diagnostic>& diagnostics, const Sources& sources);

/// Empty if there are none.
std::string assumptions_html(const std::vector<Assumption>& assumptions, const Sources& sources);

/// A whole document round some cards. It has no script, and loads nothing.
std::string results_file(std::string_view title, std::string_view cards);

/// The page, whose script and style bear this nonce.
std::string live_page(std::string_view nonce);

}  // namespace drillbook::serve
