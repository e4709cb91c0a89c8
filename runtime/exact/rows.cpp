#include "runtime/exact/rows.h"

#include <algorithm>

#include "runtime/dice/pool.h"

namespace drillbook::exact {
namespace {

using ir::Operator;
using ir::Word;

constexpr double item_work = 4;

Word capacity_of(const Row& row) { return row.ranks ? row.size.offset : std::ssize(row.items); }

}  // namespace

Row Rows::rolled(const Roll& roll, Turn turn, Term die) {
  const Ranks all{diagrams_.add_roll(roll, turn), 0, roll.count};
  Row padded{{roll.count}, {}, all, die};
  if (roll.fewest == roll.count) {
    return padded;
  }
  Words is_real(roll.faces.size(), 1);
  is_real.back() = 0;
  return {
      diagrams_.combine(Operator::maximum, diagrams_.total(all, is_real), {roll.fewest}), items_of(padded), {}, die};
}

Term Rows::item(const Row& row, Word position) {
  diagrams_.spend(item_work);
  if (!row.ranks) {
    return row.items[position];
  }
  const std::size_t roll = row.ranks->roll;
  const Word rank = row.ranks->begin + position;
  const auto [entry, is_new] = dice_.try_emplace({roll, rank});
  if (is_new) {
    entry->second = diagrams_.total({roll, rank, rank + 1}, diagrams_.rolls()[roll]->faces);
  }
  return entry->second;
}

Term Rows::at(const Row& row, Term position) {
  const Word first = std::max<Word>(diagrams_.low(position), 0);
  const Word last = std::min(diagrams_.high(position), capacity_of(row) - 1);
  if (first > last) {
    return {};
  }
  Term found = item(row, last);
  for (Word i = first; i < last; ++i) {
    found = diagrams_.select(diagrams_.combine(Operator::equal, position, {i}), item(row, i), found);
  }
  return found;
}

std::vector<Term> Rows::items_of(const Row& row) {
  std::vector<Term> items;
  items.reserve(capacity_of(row));
  for (Word i = 0; i < capacity_of(row); ++i) {
    items.push_back(item(row, i));
  }
  return items;
}

void Rows::put(std::vector<Term>& items, Term position, Term item) {
  const Word last = std::min(diagrams_.high(position), std::ssize(items) - 1);
  for (Word i = std::max<Word>(diagrams_.low(position), 0); i <= last; ++i) {
    items[i] = diagrams_.select(diagrams_.combine(Operator::equal, position, {i}), item, items[i]);
  }
}

Row Rows::with_item(const Row& row, Term position, Term item) {
  Row changed{row.size, items_of(row)};
  put(changed.items, position, item);
  return changed;
}

Row Rows::joined(const Row& front, const Row& back) {
  Row both{diagrams_.combine(Operator::add, front.size, back.size), items_of(front)};
  both.items.resize(diagrams_.high(front.size));
  for (Word i = 0; i < capacity_of(back); ++i) {
    both.items.emplace_back();
    put(both.items, diagrams_.combine(Operator::add, front.size, {i}), item(back, i));
  }
  return both;
}

Row Rows::slice(const Row& row, Term begin, Term end) {
  const Term size = diagrams_.combine(Operator::maximum, diagrams_.combine(Operator::subtract, end, begin), {0});
  Row part{.size = diagrams_.combine(Operator::minimum, size, {capacity_of(row)}), .die = row.die};
  if (row.ranks && begin.is_constant() && end.is_constant()) {
    part.ranks = {row.ranks->roll, row.ranks->begin + begin.offset, row.ranks->begin + end.offset};
    return part;
  }
  for (Word i = 0; i < diagrams_.high(part.size); ++i) {
    part.items.push_back(at(row, diagrams_.combine(Operator::add, begin, {i})));
  }
  return part;
}

Row Rows::select(Term condition, const Row& if_true, const Row& if_false) {
  Row row{.size = diagrams_.select(condition, if_true.size, if_false.size),
          .die = diagrams_.select(condition, if_true.die, if_false.die)};
  // Padding with the other's items would make later work on them depend on both.
  const auto padded = [&](const Row& from, Word i) { return i < capacity_of(from) ? item(from, i) : Term{}; };
  for (Word i = 0; i < diagrams_.high(row.size); ++i) {
    row.items.push_back(diagrams_.select(condition, padded(if_true, i), padded(if_false, i)));
  }
  return row;
}

Row Rows::kept(const Row& pool, ir::Step::Kind kind, Term amount) {
  const Term size = diagrams_.combine(Operator::minimum, pool.size, diagrams_.combine(Operator::maximum, amount, {0}));
  return kind == ir::Step::Kind::highest
             ? slice(pool, {0}, size)
             : slice(pool, diagrams_.combine(Operator::subtract, pool.size, size), pool.size);
}

Term Rows::score(Term face, const ir::Scoring& scoring, std::span<const Term> operands) {
  using Kind = ir::Scoring::Kind;
  if (scoring.kind == Kind::face) {
    return face;
  }
  if (scoring.kind == Kind::listed) {
    Term found;
    for (std::size_t i = scoring.faces.size(); i-- > 0;) {
      found = diagrams_.select(diagrams_.combine(Operator::equal, face, {scoring.faces[i]}), operands[i], found);
    }
    return found;
  }
  const Term is_within = operands[0] == operands[1]
                             ? diagrams_.combine(Operator::equal, face, operands[0])
                             : diagrams_.select(diagrams_.combine(Operator::less_equal, operands[0], face),
                                                diagrams_.combine(Operator::less_equal, face, operands[1]), {0});
  return scoring.kind == Kind::within ? is_within : diagrams_.select(is_within, {0}, {1});
}

Term Rows::total(const Row& pool, const ir::Scoring& scoring, std::span<const Term> operands) {
  if (pool.ranks && std::all_of(operands.begin(), operands.end(), [](Term term) { return term.is_constant(); })) {
    Words known(operands.size());
    std::transform(operands.begin(), operands.end(), known.begin(), [](Term term) { return term.offset; });
    Words scores = diagrams_.rolls()[pool.ranks->roll]->faces;
    std::transform(scores.begin(), scores.end(), scores.begin(), dice::Score{scoring, known});
    return diagrams_.total(*pool.ranks, scores);
  }
  Term sum;
  for (Word i = 0; i < capacity_of(pool); ++i) {
    const Term is_there = diagrams_.combine(Operator::less, {i}, pool.size);
    sum =
        diagrams_.combine(Operator::add, sum, diagrams_.select(is_there, score(item(pool, i), scoring, operands), {0}));
  }
  return sum;
}

}  // namespace drillbook::exact
