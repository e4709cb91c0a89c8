// Programs that report on their own rules as they run. An ordinary program has none of these notes.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>

#include "compiler/check/model.h"
#include "compiler/lower/legend.h"

namespace drillbook::lower {

/// Why an effect did nothing. The later the reason, the nearer it came.
enum class Why : std::uint8_t {
  not_carried,  // Never noted: it is what is left when nothing else is.
  other_role,
  value_is_none,
  not_bought,
  not_lasting,
  used_up,
  when_false,
  no_dice,
  declined,
  overridden,
  within_cap,
};

/// What a note means. Its values, in brackets, are there only for an explanation.
struct Probe {
  enum class Kind : std::uint8_t {
    enters,     // The routine `id` begins. [arguments]
    leaves,     // [result, if any]
    starts_at,  // [the value before modifiers]
    reads_row,  // [the position of a table's result]
    finds,      // A `has` finds the rule `id`, or that profile supplies a stat.
    rounds,     // [total]
    offers,     // An `=` or `finally =` is in force, though it may yet be overridden.
    fires,      // A modifier [amount, total], a reroll [dice], a trigger or a grant.
    finishes,   // The trigger is over.
    skips,      // Its text gives the particulars.
    swallowed,  // The result is the same without the modifier, because of `rival`.
    matters,    // The result would differ without the modifier.
  };
  Kind kind = Kind::fires;
  const check::Guard* effect = nullptr;
  Why why = Why::not_carried;
  const check::Guard* rival = nullptr;
  int id = check::no_id;
};

struct Probes {
  enum class Purpose : bool { explanation, coverage };
  Purpose purpose = Purpose::explanation;
  std::map<ir::Site, Probe> at;
  /// For coverage: each function that `chance` or `mean` hands to the solver has a twin with notes.
  std::map<ir::FunctionId, ir::FunctionId> twins;
  std::set<int> carried_rules;  // No unit in the job can carry any other.
};

struct Probed {
  Lowered lowered;
  Probes probes;
};

/// Nothing after reporting a limit. An explanation rolls the same dice as a narrated run.
std::optional<Probed> lower_probed(const check::Model& model, const check::Job& job, Probes::Purpose purpose,
                                   const Sources& sources, const Limits& limits, Diagnostics& diagnostics);

}  // namespace drillbook::lower
