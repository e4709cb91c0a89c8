// Makes up small games, in Drillbook source, that between them use most of the language.
#pragma once

#include <cstdint>
#include <string>

namespace drillbook::testing {

/// A ruleset with one question. The same seed gives the same text on any machine.
std::string random_ruleset(std::uint64_t seed);

}  // namespace drillbook::testing
