// From the operands of `diff` to its two versions.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/diff/version.h"

namespace drillbook::diff {

struct Side {
  std::string rules;     // A name or a path.
  std::string revision;  // Empty for the files as they are now.
  std::vector<std::string> variants;
};

struct Operands {
  Side before;
  Side after;
  std::optional<std::string> query;
};

/// OLD NEW [QUERY], with the variants stacked on both; or RULES [QUERY], with them stacked only on the later side.
/// Nothing if there is only one version.
std::optional<Operands> read_operands(const std::vector<std::string>& operands,
                                      const std::vector<std::string>& variants);

/// These throw the Diagnostic that says why a revision cannot be had.
std::unique_ptr<Version> read_version(const Side& side, const Limits& limits, const ask::Method& method);
/// If NEW makes sense only as a variant of OLD, as `--with` would take it, it is taken so.
std::unique_ptr<Version> read_later_version(const Operands& operands, const Limits& limits, const ask::Method& method);

}  // namespace drillbook::diff
