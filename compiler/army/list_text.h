// The lines of an army list, before any name in them is looked up.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/sources.h"

namespace drillbook::army {

/// A stretch of the list's own text.
struct Words {
  std::string_view text;
  Span span;

  /// `part` must be a view into `text`. It is trimmed.
  Words within(std::string_view part) const;
  /// From the start of this to the end of `last`.
  Words through(const Words& last) const;
};

/// Those that say something, without comments or bullets.
std::vector<Words> lines_of(const Sources& sources, Span file);
/// Cut at commas, semicolons and tabs outside brackets.
std::vector<Words> parts_of(const Words& line);

/// Cut at spaces.
std::vector<std::string_view> words_in(std::string_view text);

struct Counted {
  std::int64_t count = 0;
  Words rest;
};

/// Takes `3x`, `3 x` or `x3` off either end.
std::optional<Counted> take_count(const Words& words);
/// Takes a plain number off the front.
std::optional<Counted> take_number(const Words& words);
/// Takes `1000 points` or `1,000 pts` off the end, or a bare number if that is allowed.
std::optional<Counted> take_points(const Words& words, bool may_be_bare);

}  // namespace drillbook::army
