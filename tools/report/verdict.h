// What is found of an army list, for other programs.
#pragma once

#include <vector>

#include "compiler/army/verdict.h"
#include "tools/report/json.h"

namespace drillbook::report {

Json verdict_json(const army::Verdict& verdict, const Sources& sources);
/// A list that cannot be read has no price, and what stopped the reading is what is wrong with it.
Json unread_list_json(const std::vector<Diagnostic>& faults, const Sources& sources);

}  // namespace drillbook::report
