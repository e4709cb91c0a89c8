// What may be written at a place. Completion offers these, and a name that is already there is one of them.
#pragma once

#include "tools/lsp/site.h"
#include "tools/lsp/things.h"

namespace drillbook::lsp {

/// The likeliest first. Where two have one name, the first hides the second.
Things choices_at(Site& site);

/// For a site just after a dot.
Things choices_after_dot(Site& site);
/// For a site in a row of a table.
Things choices_in_cell(Site& site);
/// The fields or parameters that may stand before a colon in the innermost brackets.
Things labels_at(Site& site);

}  // namespace drillbook::lsp
