#include "compiler/optimise/scoring.h"

#include "compiler/optimise/survey.h"

namespace drillbook::optimiser {
namespace {

using Kind = Scoring::Kind;

bool lists_all(const Scoring& scoring, Range faces) {
  std::vector<Word> listed = scoring.faces;
  std::erase_if(listed, [&](Word face) { return !faces.contains(face); });
  sort_distinct(listed);
  return static_cast<Wide>(listed.size()) == Wide{faces.high} - faces.low + 1;
}

/// Puts a bound that cannot matter at the end of all words, so that equal tests look alike.
Scoring simplify_bounds(const Facts& facts, Scoring scoring, Range faces) {
  Operand& low = scoring.operands.front();
  Operand& high = scoring.operands.back();
  const bool is_open_below = facts.range(low).high <= faces.low;
  const bool is_open_above = facts.range(high).low >= faces.high;
  low = is_open_below ? smallest_word : low;
  high = is_open_above ? largest_word : high;
  if (scoring.kind == Kind::outside && is_open_below && !is_open_above && high.is_literal()) {
    return {Kind::within, {high.literal() + 1, largest_word}};
  }
  if (scoring.kind == Kind::outside && is_open_above && !is_open_below && low.is_literal()) {
    return {Kind::within, {smallest_word, low.literal() - 1}};
  }
  return scoring;
}

/// Says that a face scores 1 where `word` is at most (or at least) the face plus `offset`, and otherwise 0.
struct Threshold {
  Operand word;
  Operand bonus;  // Added to the face as well.
  Wide offset;
  bool is_upward;
  bool operator==(const Threshold&) const = default;
};

/// Reads a face's score as `word <= face + bonus + offset`, or if not upward as `word >= face + bonus + offset`.
std::optional<Threshold> as_threshold(const Builder& builder, Operand score, Word face, bool is_upward) {
  const auto* test = builder.facts.definition<Computed>(score);
  if (test == nullptr || (test->op != Operator::less && test->op != Operator::less_equal)) {
    return std::nullopt;
  }
  const auto [left, left_offset] = builder.facts.split_literal(test->left);
  const auto [right, right_offset] = builder.facts.split_literal(test->right);
  const Wide slack = right_offset - left_offset - (test->op == Operator::less ? 1 : 0);
  return is_upward ? Threshold{left, right, slack - face, true} : Threshold{right, left, -slack - face, false};
}

/// A listing of every face in order, with failures at one end, passes at the other and one moving threshold between.
std::optional<Scoring> as_moving_bound(Builder& builder, const Scoring& listed, bool is_upward) {
  const auto& scores = listed.operands;
  const auto first = std::find_if(scores.begin(), scores.end(), [&](Operand s) { return s != (is_upward ? 0 : 1); });
  const auto last = std::find_if(scores.rbegin(), scores.rend(), [&](Operand s) { return s != (is_upward ? 1 : 0); });
  if (first >= last.base()) {
    return std::nullopt;
  }
  const auto face = [&](auto at) { return listed.faces[static_cast<std::size_t>(at - scores.begin())]; };
  const auto threshold = as_threshold(builder, *first, face(first), is_upward);
  for (auto score = first; score != last.base(); ++score) {
    if (!threshold || as_threshold(builder, *score, face(score), is_upward) != threshold) {
      return std::nullopt;
    }
  }
  const Estimate gap =
      estimate(Operator::subtract, builder.facts.range(threshold->word), builder.facts.range(threshold->bonus));
  const Range moving{face(first), face(last.base() - 1)};
  const Wide low = Wide{moving.low} - (is_upward ? 0 : 1);
  const Wide high = Wide{moving.high} + (is_upward ? 1 : 0);
  for (const Wide wide : {threshold->offset, low, high, low + threshold->offset, high + threshold->offset}) {
    if (!gap.is_safe || wide < smallest_word || wide > largest_word) {
      return std::nullopt;
    }
  }
  // Clamping first keeps the last subtraction from overflowing.
  Operand bound = builder.compute(Operator::subtract, threshold->word, threshold->bonus);
  bound = builder.compute(Operator::maximum, bound, static_cast<Word>(low + threshold->offset));
  bound = builder.compute(Operator::minimum, bound, static_cast<Word>(high + threshold->offset));
  bound = builder.compute(Operator::subtract, bound, static_cast<Word>(threshold->offset));
  return is_upward ? Scoring{Kind::within, {bound, largest_word}} : Scoring{Kind::within, {smallest_word, bound}};
}

/// The one unbroken run of faces that score `inside`, where all the others score the other of 0 and 1.
std::optional<Range> run_of(const Scoring& listed, Word inside) {
  Range run = no_word;
  Wide count = 0;
  for (std::size_t i = 0; i < listed.faces.size(); ++i) {
    if (listed.operands[i] == inside) {
      run = hull(run, point(listed.faces[i]));
      ++count;
    } else if (listed.operands[i] != 1 - inside) {
      return std::nullopt;
    }
  }
  return count == Wide{run.high} - run.low + 1 ? std::optional(run) : std::nullopt;
}

/// Lists each of a few faces once, in order. Nothing if a face was listed twice, or there are too many.
std::optional<Scoring> spelt_out(const Scoring& listed, Range faces) {
  constexpr Wide most_faces = 1000;
  std::vector<Word> distinct = listed.faces;
  sort_distinct(distinct);
  if (faces.is_empty() || Wide{faces.high} - faces.low >= most_faces || distinct.size() != listed.faces.size()) {
    return std::nullopt;
  }
  Scoring full{Kind::listed};
  for (Word offset = 0; offset <= faces.high - faces.low; ++offset) {
    full.faces.push_back(faces.low + offset);
  }
  full.operands.resize(full.faces.size());
  for (std::size_t i = 0; i < listed.faces.size(); ++i) {
    if (faces.contains(listed.faces[i])) {
      full.operands[static_cast<std::size_t>(listed.faces[i] - faces.low)] = listed.operands[i];
    }
  }
  return full;
}

Scoring simplify_listed(Builder& builder, const Scoring& listed, Range faces) {
  const auto full = spelt_out(listed, faces);
  if (!full) {
    return listed;
  }
  if (std::equal(full->faces.begin(), full->faces.end(), full->operands.begin())) {
    return {};
  }
  for (const Word inside : {1, 0}) {
    if (const auto run = run_of(*full, inside)) {
      return simplify_bounds(builder.facts, {inside == 1 ? Kind::within : Kind::outside, {run->low, run->high}}, faces);
    }
  }
  for (const bool is_upward : {true, false}) {
    if (auto bounded = as_moving_bound(builder, *full, is_upward)) {
      return std::move(*bounded);
    }
  }
  Scoring shorter{Kind::listed};
  for (std::size_t i = 0; i < full->faces.size(); ++i) {
    if (full->operands[i] != 0) {
      shorter.faces.push_back(full->faces[i]);
      shorter.operands.push_back(full->operands[i]);
    }
  }
  return shorter;
}

Operand score_of(Builder& builder, const Scoring& scoring, Word face) {
  if (scoring.kind == Kind::face) {
    return face;
  }
  if (scoring.kind == Kind::listed) {
    const auto found = std::find(scoring.faces.begin(), scoring.faces.end(), face);
    return found == scoring.faces.end() ? 0 : scoring.operands[static_cast<std::size_t>(found - scoring.faces.begin())];
  }
  const Operand is_high_enough = builder.compute(Operator::less_equal, scoring.operands.front(), face);
  const Operand is_low_enough = builder.compute(Operator::less_equal, face, scoring.operands.back());
  const Operand is_inside = builder.compute(Operator::both, is_high_enough, is_low_enough);
  return scoring.kind == Kind::within ? is_inside : builder.negate(is_inside);
}

}  // namespace

Scoring simplify(Builder& builder, Scoring scoring, Range faces) {
  switch (scoring.kind) {
    case Kind::face: return scoring;
    case Kind::listed: return simplify_listed(builder, scoring, faces);
    default: return simplify_bounds(builder.facts, std::move(scoring), faces);
  }
}

Range scores(const Facts& facts, const Scoring& scoring, Range faces, bool anywhere) {
  const auto range = [&](Operand word) { return anywhere ? facts.anywhere(word) : facts.range(word); };
  if (faces.is_empty()) {
    return point(0);
  }
  if (scoring.kind == Kind::face) {
    return faces;
  }
  if (scoring.kind == Kind::listed) {
    Range all = lists_all(scoring, faces) ? no_word : point(0);
    for (const Operand score : scoring.operands) {
      all = hull(all, range(score));
    }
    return all;
  }
  const Range low = range(scoring.operands.front());
  const Range high = range(scoring.operands.back());
  const bool all_inside = low.high <= faces.low && high.low >= faces.high;
  if (all_inside || meet({low.low, high.high}, faces).is_empty()) {
    return point(all_inside == (scoring.kind == Kind::within) ? 1 : 0);
  }
  return truth_values;
}

std::optional<Scoring> leaving_out(Builder& builder, const Scoring& scoring, const Scoring& test, Range faces) {
  constexpr Wide most_faces = 20;
  if (faces.is_empty() || Wide{faces.high} - faces.low >= most_faces) {
    return std::nullopt;
  }
  Scoring rest{Kind::listed};
  for (Word offset = 0; offset <= faces.high - faces.low; ++offset) {
    const Word face = faces.low + offset;
    const Operand passes = score_of(builder, test, face);
    rest.faces.push_back(face);
    rest.operands.push_back(builder.select(passes, 0, score_of(builder, scoring, face)));
  }
  return rest;
}

bool same(const Scoring& a, const Scoring& b) {
  return a.kind == b.kind && a.operands == b.operands && a.faces == b.faces;
}

}  // namespace drillbook::optimiser
