// What an edit or a variant did to a game: which declarations changed, and which odds moved.
//
//   Version base(ask::request_for("acwarmaster"), limits, method);
//   Version variant(ask::request_for("acwarmaster", {"gatling_guns"}), limits, method);
//   if (base.is_usable() && variant.is_usable()) { comparison_json(compare(base, variant, {})); }
//
// Call these on the compiler's stack. A version remembers its answers, so keep one that is to be compared again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/diff/changes.h"
#include "tools/diff/movement.h"
#include "tools/diff/version.h"

namespace drillbook::diff {

/// What to ask of both versions: the query, or else the saved questions, or else match-ups.
struct Scope {
  std::optional<std::string> query;
  bool with_match_ups = false;  // As well as the saved questions.
  std::size_t most_match_ups = 100;
};

/// In the order in which they are listed.
enum class Verdict : std::uint8_t {
  moved,
  within_noise,
  added,    // It has odds only after.
  removed,  // It has none after, and was meant to go: it is no longer saved, or is a match-up that is now refused.
  failed,   // It has none after, for an error.
  unchanged,
};

struct Cause {
  std::size_t change = 0;
  std::size_t line = 0;
};

struct Question {
  std::string title;
  std::string query;
  bool is_match_up = false;
  const Reply* before = nullptr;
  const Reply* after = nullptr;
  Verdict verdict = Verdict::unchanged;
  Movement movement;          // With odds on one side only, it compares them with themselves.
  std::vector<Cause> causes;  // The changed lines that it reaches, unless it is unchanged.
};

/// It points into both versions, and must not outlast them.
struct Comparison {
  const Version* before = nullptr;
  const Version* after = nullptr;
  std::vector<Change> changes;
  std::vector<Question> questions;  // By verdict, and then by how far they moved.
  bool has_more_match_ups = false;  // The scope's limit left some out.
};

/// Both must be usable, and have the same limits and method. They may be one and the same.
Comparison compare(Version& before, Version& after, const Scope& scope);

}  // namespace drillbook::diff
