#include <map>

#include "compiler/optimise/append.h"
#include "compiler/optimise/outline.h"
#include "compiler/optimise/passes.h"
#include "compiler/optimise/range.h"
#include "compiler/optimise/safety.h"
#include "compiler/optimise/survey.h"
#include "runtime/ir/dice.h"

namespace drillbook::optimiser {
namespace {

using Place = Outline::Place;

// Dice times faces. Each costs two instructions.
constexpr Wide most_comparisons = 40;

/// The word that will hold the die at each position wanted.
using Ranks = std::map<Word, VariableId>;

class Ranker {
 public:
  explicit Ranker(Program& program) : program_(program), outline_(program) {}

  void run() {
    for (Place place = 0; place < outline_.size(); ++place) {
      const auto* sort = outline_.get<SortPool>(place);
      if (sort != nullptr && is_marked_safe(*outline_[place].instruction) && outline_.definition(sort->to) == place) {
        rank(place, *sort);
      }
    }
    outline_.apply();
  }

 private:
  void rank(Place place, const SortPool& sort) {
    Ranks ranks;
    for (const Place reader : outline_.readers(sort.to)) {
      const auto* get = outline_.get<Get>(reader);
      if (get == nullptr || get->position.is_variable() || !is_marked_safe(*outline_[reader].instruction)) {
        return;
      }
      ranks.emplace(get->position.literal(), program_.add_variable(Storage::word));
    }
    place_ = place;
    const bool is_only_use = outline_.readers(sort.pool).size() == 1;
    const auto sides = sides_of(sort.pool);
    if (ranks.size() == 1 && is_only_use) {
      keep_one(sort.pool, ranks.begin()->first, ranks.begin()->second);
    } else if (!ranks.empty() && sides && Wide{*sides} * ranks.size() <= most_comparisons) {
      count_up(sort.pool, *sides, ranks, is_only_use);
    } else {
      return;
    }
    for (const Place reader : outline_.readers(sort.to)) {
      const Get get = *outline_.get<Get>(reader);
      outline_[reader].instruction->op = Copy{get.to, ranks.at(get.position.literal())};
    }
    outline_[place].is_removed = true;
  }

  /// If the pool is known to hold only faces from 1 to some number.
  std::optional<Word> sides_of(VariableId pool) {
    const auto* draw = outline_.get<Draw>(outline_.definition(pool));
    std::optional<Word> sides;
    if (draw == nullptr) {
      return sides;
    }
    for (const Step& step : draw->steps) {
      if (starts_pool(step.kind)) {
        sides = step.die.is_literal() && step.die.literal() > 1 ? std::optional(step.die.literal()) : std::nullopt;
      } else if (step.kind == Step::Kind::compound) {
        sides.reset();
      }
    }
    return sides;
  }

  template <class Op>
  void emit(Op op) {
    outline_[place_].before.push_back({std::move(op), outline_[place_].instruction->site});
  }

  Operand compute(Operator op, Operand left, Operand right) {
    return append_compute(program_, outline_[place_].before, op, left, right, outline_[place_].instruction->site);
  }

  void keep_one(VariableId pool, Word position, VariableId die) {
    emit(Draw{pool, {{Step::Kind::highest, position + 1}, {Step::Kind::lowest, 1}}, std::nullopt, {{die}}});
  }

  /// The die at position k shows a face or more just when more than k dice do.
  void count_up(VariableId pool, Word sides, const Ranks& ranks, bool is_only_use) {
    Draw draw{pool};
    if (is_only_use) {
      draw.steps.push_back({Step::Kind::highest, ranks.rbegin()->first + 1});
    }
    for (Word face = 2; face <= sides; ++face) {
      draw.totals.push_back({program_.add_variable(Storage::word), {Scoring::Kind::within, {face, largest_word}}});
    }
    emit(draw);
    for (const auto& [position, die] : ranks) {
      Operand face = 1;
      for (const Total& total : draw.totals) {
        face = compute(Operator::add, face, compute(Operator::less, position, total.to));
      }
      emit(Copy{die, face});
    }
  }

  Program& program_;
  Outline outline_;
  Place place_ = 0;
};

}  // namespace

void rank_dice(Program& program) { Ranker(program).run(); }

}  // namespace drillbook::optimiser
