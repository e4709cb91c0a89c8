// Remembers who has changed what, in order to catch changes whose order would matter.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler/link/link.h"

namespace drillbook::link {

/// Whether `layer` is `other` or builds on it.
bool builds_on(const std::vector<Layer>& layers, int layer, int other);

struct Claim {
  std::string thing;    // As it reads in a message.
  std::string part;     // Likewise, as in "the field `size`". Empty for the whole thing.
  std::string content;  // Equal for changes that mean the same.
  Span span;
  int layer = 0;
};

class Claims {
 public:
  Claims(const std::vector<Layer>& layers, Diagnostics& diagnostics) : layers_(layers), diagnostics_(diagnostics) {}

  /// Whether to make the change: not if the same has been made already, nor if it clashes, which is reported.
  bool stake(const Claim& claim);

 private:
  void report_clash(const Claim& earlier, const Claim& later);

  const std::vector<Layer>& layers_;
  Diagnostics& diagnostics_;
  std::map<std::string, std::multimap<std::string, Claim>> claims_;  // By thing, then part.
};

}  // namespace drillbook::link
