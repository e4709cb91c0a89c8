#include "runtime/dice/recipe.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "runtime/ir/arithmetic.h"
#include "runtime/ir/dice.h"

namespace drillbook::dice {
namespace {

using ir::Word;
using Kind = ir::Step::Kind;

/// The faces at which some score may differ from that of the face below, or nothing if every face counts.
std::optional<Words> boundaries(const Stage& stage) {
  Words starts = stage.later_boundaries.value_or(Words());
  bool is_coarse = stage.later_boundaries.has_value();
  const auto add_score = [&](const Score& score) {
    is_coarse = is_coarse && score.scoring.kind != ir::Scoring::Kind::face;
    if (is_coarse) {
      add_boundaries(score, starts);
    }
  };
  for (const Action& action : stage.actions) {
    is_coarse = is_coarse && action.kind != Kind::compound;
    if (!action.keeps()) {
      add_score(action.score);
    }
  }
  for (const Score& total : stage.totals) {
    add_score(total);
  }
  std::sort(starts.begin(), starts.end());
  return is_coarse ? std::optional(starts) : std::nullopt;
}

Sides plain_sides(Word sides, const std::optional<Words>& starts, Budget& budget) {
  if (!starts) {
    budget.require_room(2 * sizeof(Word) * static_cast<double>(sides));
    budget.spend(sides);
    Sides result{Words(sides), Words(sides, 1)};
    std::iota(result.faces.begin(), result.faces.end(), 1);
    return result;
  }
  Sides result{{1}, {}};
  for (const Word start : *starts) {
    if (start > result.faces.back() && start <= sides) {
      result.counts.push_back(start - result.faces.back());
      result.faces.push_back(start);
    }
  }
  result.counts.push_back(sides - result.faces.back() + 1);
  return result;
}

Sides custom_sides(Words faces, const std::optional<Words>& starts, Budget& budget) {
  budget.spend(20 * faces.size());
  std::sort(faces.begin(), faces.end());
  const auto run_of = [&](Word face) {
    return starts ? std::upper_bound(starts->begin(), starts->end(), face) - starts->begin() : face;
  };
  Sides result;
  for (const Word face : faces) {
    if (result.faces.empty() || run_of(face) != run_of(result.faces.back())) {
      result.faces.push_back(face);
      result.counts.push_back(0);
    }
    ++result.counts.back();
  }
  return result;
}

}  // namespace

void add_boundaries(const Score& score, Words& boundaries) {
  const auto add_run = [&](Word first, Word last) {
    if (first != ir::smallest_word && score(first - 1) != score(first)) {
      boundaries.push_back(first);
    }
    if (last != ir::largest_word && score(last) != score(last + 1)) {
      boundaries.push_back(last + 1);
    }
  };
  if (score.scoring.kind != ir::Scoring::Kind::listed) {
    add_run(score.operands[0], score.operands[1]);
  }
  for (const Word face : score.scoring.faces) {
    add_run(face, face);
  }
}

Recipe::Recipe(const ir::Program& program, const ir::Draw& draw, std::span<const Word> operands, const Pool* input,
               const Limits& limits)
    : program(program), limits(limits), stages(1) {
  const auto take_score = [&](const ir::Scoring& scoring) {
    return Score{scoring, ir::take_operands(operands, scoring.operands.size())};
  };
  if (input != nullptr) {
    start = *input;
    stages.back().die = start.die();
  }
  for (const ir::Step& step : draw.steps) {
    const Word amount = std::max<Word>(ir::take_operands(operands, 1)[0], 0);
    const ir::Die die = ir::take_operands(operands, 1)[0];
    const Score score = take_score(step.scoring);
    if (step.kind == Kind::roll) {
      start.reset(die);
      count = amount;
      stages.back().die = die;
    } else if (step.kind == Kind::chain) {
      stages.back().totals.push_back(score);
      stages.push_back({die});
    } else {
      stages.back().actions.push_back({step.kind, amount, score});
    }
  }
  for (const ir::Total& total : draw.totals) {
    stages.back().totals.push_back(take_score(total.scoring));
  }
  if (draw.output) {
    stages.back().later_boundaries.reset();
  }
}

Sides Recipe::sides(const Stage& stage, Budget& budget) const {
  if (stage.die > 0) {
    return plain_sides(stage.die, boundaries(stage), budget);
  }
  const std::span<const Word> faces = ir::custom_faces(program, stage.die);
  if (faces.empty()) {
    throw Stopped{Fault::Kind::outside_list};
  }
  return custom_sides(Words(faces.begin(), faces.end()), boundaries(stage), budget);
}

}  // namespace drillbook::dice
