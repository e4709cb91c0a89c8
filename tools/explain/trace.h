// One run of a query, as a tree of the values that it worked out and of what each rule did to them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "tools/ask/play.h"
#include "tools/explain/effects.h"

namespace drillbook::explain {

struct Step {
  enum class Kind : std::uint8_t {
    call,  // Of a value, stat, table, roll, procedure or decision. Its steps are `inner`.
    base,  // For this and the next three, `inner` has the calls that it took.
    applied,
    skipped,
    rounding,
    dice,
  };
  Kind kind = Kind::call;
  int routine = check::no_id;  // For a call.
  std::vector<Datum> arguments;
  const Effect* effect = nullptr;
  std::optional<Datum> amount;
  std::optional<Datum> total;  // For a call, its result.
  Why why = Why::not_carried;
  const Effect* rival = nullptr;  // What overrode it, or swallowed it though it applied.
  std::string detail;             // Where a base comes from, the particulars of a skip, or how the dice fell.
  Span span;                      // Of a base.
  std::vector<Step> inner;
};

struct Trace {
  std::vector<Step> steps;
  bool cut_short = false;
  bool rolled_dice = false;
  std::variant<Datum, ask::Failure> result;
};

Trace trace(const lower::Probed& probed, const Effects& effects, const Limits& limits, const ask::Dice& dice,
            const ask::Telling& telling);

/// A value, stat or table, and not something that happens.
inline bool is_quantity(const check::Routine& routine) { return routine.kind < check::Routine::Kind::procedure; }

}  // namespace drillbook::explain
