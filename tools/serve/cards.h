// Answers as cards of HTML, under one set of rules or under a base and its variant.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tools/diff/version.h"
#include "tools/serve/setup.h"

namespace drillbook::serve {

/// One loaded ruleset, or a base and then its variant.
using Sides = std::vector<Compilation*>;

struct Question {
  std::string title;
  std::string query;
  bool is_saved = false;             // Then each side that has a question with this title answers its own,
  std::size_t namesakes_before = 0;  // passing over this many.
};

struct Card {
  std::string html;
  double moved = 0;          // The share of the odds that differs between two sides, if that is more than noise.
  bool is_answered = false;  // By any side.
  std::vector<Diagnostic> failures;  // Of the last side.
};

/// Such as "Base" or "Base compared with Variant".
std::string title_of(const Sides& sides);

/// Those of every side, the last side's first.
std::vector<Question> saved_questions(const Sides& sides);

Card odds_card(const Sides& sides, const Question& question, const ask::Method& method);

/// The rules that differ, line by line. Examples and questions change no game, and are left out.
std::string changes_card(const diff::Version& base, const diff::Version& variant, bool is_open);

Card army_card(const Sides& sides, const std::string& list);

}  // namespace drillbook::serve
