// The questions that a survey asks, and the problems that their answers show.
#pragma once

#include "compiler/army/survey.h"
#include "compiler/army/verdict.h"

namespace drillbook::army {

struct Inspection {
  check::Context& context;
  const Roster& roster;
  Survey& survey;
  Verdict& verdict;
};

/// Tells the rules what kinds of group the list has, and the verdict if one had to be assumed.
void inspect_kinds(const Inspection& inspection);
/// Tells the rules the kind of the group that the next questions are about.
void enter_group(const Inspection& inspection, std::size_t group);
/// Prices each line. Limits read `points_limit`, which is what was spent, rounded up, if the list states none.
void inspect_points(const Inspection& inspection);
/// Each line's options: whether it may take them, and how many of a kind.
void inspect_options(const Inspection& inspection);
/// The ruleset's `limit` declarations. The list must be priced before they are read.
void inspect_limits(const Inspection& inspection);

}  // namespace drillbook::army
