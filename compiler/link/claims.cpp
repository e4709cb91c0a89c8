#include "compiler/link/claims.h"

#include <algorithm>

#include "compiler/link/messages.h"

namespace drillbook::link {

bool builds_on(const std::vector<Layer>& layers, int layer, int other) {
  const std::vector<int>& bases = layers[static_cast<std::size_t>(layer)].bases;
  return layer == other || std::find(bases.begin(), bases.end(), other) != bases.end();
}

bool Claims::stake(const Claim& claim) {
  std::multimap<std::string, Claim>& made = claims_[claim.thing];
  using Range = decltype(made.equal_range(""));
  const std::vector<Range> overlapping = claim.part.empty()
                                             ? std::vector<Range>{{made.begin(), made.end()}}
                                             : std::vector<Range>{made.equal_range(""), made.equal_range(claim.part)};
  bool is_new = true;
  for (auto [at, end] : overlapping) {
    for (; at != end; ++at) {
      const Claim& earlier = at->second;
      if (earlier.layer != claim.layer && builds_on(layers_, claim.layer, earlier.layer)) {
        continue;
      }
      if (earlier.part != claim.part || earlier.content != claim.content) {
        report_clash(earlier, claim);
        return false;
      }
      if (earlier.layer == claim.layer) {
        return false;
      }
      is_new = false;
    }
  }
  made.emplace(claim.part, claim);
  return is_new;
}

void Claims::report_clash(const Claim& earlier, const Claim& later) {
  const auto name = [&](const Claim& claim) { return layers_[static_cast<std::size_t>(claim.layer)].name; };
  const bool same_part = earlier.part == later.part && !later.part.empty();
  const std::string what = (same_part ? later.part + " of `" : "`") + later.thing + "`";
  Diagnostic& diagnostic =
      earlier.layer == later.layer
          ? diagnostics_.report(messages::changed_twice, later.span, {name(later), what})
          : diagnostics_.report(messages::changes_clash, later.span, {name(earlier), name(later), what});
  diagnostic.also(earlier.span, "the other change is here");
}

}  // namespace drillbook::link
