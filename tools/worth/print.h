// An appraisal as a table, as CSV and as JSON.
#pragma once

#include <string>

#include "tools/report/json.h"
#include "tools/worth/price.h"

namespace drillbook::worth {

/// `with_carriers` gives an option a line for each unit that can carry it.
std::string appraisal_text(const Appraisal& appraisal, bool with_carriers, bool colour);
std::string appraisal_csv(const Appraisal& appraisal);
report::Json appraisal_json(const Appraisal& appraisal);

}  // namespace drillbook::worth
