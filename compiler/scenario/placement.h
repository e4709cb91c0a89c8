// `at 30cm 45cm, size 24cm x 16cm, facing 20`
#pragma once

#include <optional>
#include <utility>

#include "compiler/army/list_text.h"
#include "compiler/check/scope.h"

namespace drillbook::scenario {

struct Placement {
  army::Words subject;  // What stands before the `at`.
  std::pair<check::Node, check::Node> place;
  std::optional<std::pair<check::Node, check::Node>> size;
  std::optional<check::Node> facing;
};

/// Nothing if the line has no `at`. These two throw a check::Refusal for what they cannot read.
std::optional<Placement> read_placement(check::Scope& scope, const army::Words& line);
/// `180cm x 120cm`
std::pair<check::Node, check::Node> read_size(check::Scope& scope, const army::Words& words);

}  // namespace drillbook::scenario
