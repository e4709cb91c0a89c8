// How diagrams are stored, and those that come straight from a roll.
#include "runtime/exact/diagrams.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/ir/arithmetic.h"

namespace drillbook::exact {
namespace {

using ir::Word;

constexpr std::size_t first_buckets = 256;
/// Three nodes are packed into one word of a key.
constexpr std::size_t most_nodes = std::size_t{1} << 21;
constexpr std::uint64_t largest_face = 1 << 24;
constexpr std::uint64_t largest_score = std::uint64_t{1} << 40;
constexpr double question_work = 12;
constexpr double answer_work = 3;
/// With more nodes than fit in the cache, everything is slower.
constexpr std::size_t cached_nodes = 50'000;
constexpr double uncached_slowness = 3;

}  // namespace

Diagrams::Diagrams(dice::Budget& budget) : memory_(budget), questions_(1), buckets_(first_buckets), parts_(budget) {}

std::size_t Diagrams::add_roll(const Roll& roll, Turn turn) {
  if (rolls_.size() == most_rolls || ir::magnitude(roll.faces.front()) >= largest_face ||
      ir::magnitude(roll.faces.back()) >= largest_face) {
    throw Abandoned{};
  }
  early_rolls_ |= turn == Turn::before ? 1U << rolls_.size() : 0;
  rolls_.push_back(&roll);
  turns_.push_back(turn);
  return rolls_.size() - 1;
}

Diagrams::Level Diagrams::level_of(std::size_t roll, std::size_t face) const {
  const auto in_turn = static_cast<Word>(roll * Roll::most_faces + face);
  const Word step = turns_[roll] == Turn::together ? -rolls_[roll]->faces[face]
                    : turns_[roll] == Turn::after  ? in_turn + Word{largest_face}
                                                   : in_turn - 2 * Word{largest_face};
  return static_cast<Level>(step * Word{most_rolls} + static_cast<Word>(roll));
}

Term Diagrams::total(const Ranks& ranks, std::span<const Word> scores) {
  if (std::any_of(scores.begin(), scores.end(), [](Word score) { return ir::magnitude(score) > largest_score; })) {
    throw Abandoned{};
  }
  const auto among = [&](Word begin, Word end) { return std::max<Word>(end - std::max(begin, ranks.begin), 0); };
  // What the dice of this face and lower ones add, by how many show a higher one.
  std::size_t face = scores.size() - 1;
  while (face > 0 && scores[face - 1] == scores.back()) {
    --face;
  }
  std::vector<Term> rest;
  rest.reserve(ranks.end + 1);
  for (Word seen = 0; seen <= ranks.end; ++seen) {
    rest.push_back({scores.back() * among(seen, ranks.end)});
  }
  has_looked_at_hands_ |= face > 0 && turns_[ranks.roll] != Turn::before;
  while (face-- > 0) {
    const Level level = level_of(ranks.roll, face);
    for (Word seen = 0; seen < (face == 0 ? 1 : ranks.end); ++seen) {
      const std::size_t first_pending = expect_answers(ranks.end - seen + 1);
      for (Word after = seen; after <= ranks.end; ++after) {
        pending_[first_pending + after - seen] = {rest[after].offset + scores[face] * among(seen, after),
                                                  rest[after].node};
      }
      rest[seen] = ask(level, first_pending);
    }
  }
  return rest.front();
}

/// Takes the answers off the top of `pending_`.
[[gnu::flatten]] Term Diagrams::ask(Level level, std::size_t first_pending) {
  std::span<Term> answers =
      std::span(pending_).first(std::exchange(pending_size_, first_pending)).subspan(first_pending);
  spend((question_work + answer_work * static_cast<double>(answers.size())) *
        (questions_.size() > cached_nodes ? uncached_slowness : 1));
  while (answers.size() > 1 && answers.back() == answers[answers.size() - 2]) {
    answers = answers.first(answers.size() - 1);
  }
  const Word offset = answers.front().offset;
  if (answers.size() == 1) {
    return {offset, answers.front().node};
  }
  auto sum = static_cast<std::uint64_t>(level);
  for (const Term& answer : answers) {
    sum = std::rotl(sum, 21) + blended(answer.offset - offset, answer.node);
  }
  const auto hash = static_cast<std::uint32_t>(stirred(sum));
  const auto is_same = [&](const Term& ours, const Term& stored) {
    return ours.offset - offset == stored.offset && ours.node == stored.node;
  };
  const std::size_t mask = buckets_.size() - 1;
  std::size_t at = hash & mask;
  for (; buckets_[at].node != 0; at = (at + 1) & mask) {
    const Question& found = questions_[buckets_[at].node];
    if (buckets_[at].hash == hash && found.level == level && std::ranges::equal(answers, answers_to(found), is_same)) {
      return {offset, buckets_[at].node};
    }
  }
  const auto node = static_cast<std::uint32_t>(questions_.size());
  buckets_[at] = {hash, node};
  add_question(level, answers);
  return {offset, node};
}

std::span<const Term> Diagrams::answers_to(const Question& question) const {
  return std::span(answers_).subspan(question.first_answer, question.last_count + 1);
}

[[gnu::noinline]] void Diagrams::grow_buckets() {
  memory_.add(3 * buckets_.size() * sizeof(Bucket));
  const std::size_t mask = 4 * buckets_.size() - 1;
  for (const Bucket bucket : std::exchange(buckets_, std::vector<Bucket>(mask + 1))) {
    if (bucket.node != 0) {
      std::size_t at = bucket.hash & mask;
      while (buckets_[at].node != 0) {
        at = (at + 1) & mask;
      }
      buckets_[at] = bucket;
    }
  }
}

/// Stores the answers less the offset of the first.
void Diagrams::add_question(Level level, std::span<const Term> answers) {
  Question made{level, 1U << (static_cast<std::uint32_t>(level) % most_rolls),
                static_cast<std::uint32_t>(answers_.size()), static_cast<std::uint32_t>(answers.size() - 1)};
  memory_.reserve(answers_, answers.size());
  const Word offset = answers.front().offset;
  for (const Term& given : answers) {
    const Term answer{given.offset - offset, given.node};
    answers_.emplace_back() = answer;
    made.rolls |= question(answer).rolls;
    made.low = std::min(made.low, low(answer));
    made.high = std::max(made.high, high(answer));
  }
  if (questions_.size() == most_nodes || made.high - made.low > largest) {
    throw Abandoned{};
  }
  memory_.push(questions_, made);
  if (2 * questions_.size() > buckets_.size()) {
    grow_buckets();
  }
}

}  // namespace drillbook::exact
