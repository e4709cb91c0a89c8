// What a caller's settings mean to the engines. Each function takes null for the defaults, and throws Misuse if any
// setting is out of range.
#pragma once

#include "runtime/ir/run.h"
#include "tools/ask/method.h"
#include "tools/capi/include/drillbook.h"

namespace drillbook::capi {

Limits limits_in(const drillbook_options* options);
ask::Method odds_method_in(const drillbook_options* options);
ask::Method sampling_method_in(const drillbook_options* options);

}  // namespace drillbook::capi
