// A constraint after its modifiers, and the words for it.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <optional>
#include <string>

#include "tools/translate/formula.h"
#include "tools/translate/text.h"

namespace drillbook::translate {

struct Bound {
  std::string type;
  Formula amount;
  Formula is_off;
  std::string field;

  std::string words() const { return type == "exactly" ? type : (type == "min" ? "at least" : "at most"); }
  std::string sign() const { return type == "exactly" ? "==" : (type == "min" ? ">=" : "<="); }
  std::string demand() const { return words() + " " + amount.text + (field == "selections" ? "" : " points"); }
  /// Whether the language's `per` means the same. It counts whole steps, and is lenient to a maximum below the first.
  bool is_share(bool is_for_each_force) const {
    const std::optional<Rate>& rate = amount.rate;
    return rate && !rate->rounds_up && rate->amount > 0 && rate->step == std::floor(rate->step) &&
           rate->of != "points spent" &&
           (rate->of == "points" ? type == "min" : amount.reads_force || !is_for_each_force);
  }
  /// For a title, where the limit itself cannot say `per`.
  std::string rate_in_words() const {
    const std::optional<Rate>& rate = amount.rate;
    return !rate || !rate->of.starts_with("points")
               ? ""
               : fmt::format(" ({} per {} {}{})", decimal_text(rate->amount), decimal_text(rate->step), rate->of,
                             rate->rounds_up ? ", or part" : "");
  }
};

}  // namespace drillbook::translate
