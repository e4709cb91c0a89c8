#include "compiler/optimise/footprint.h"

#include <cmath>
#include <iterator>
#include <limits>
#include <numeric>
#include <set>

#include "compiler/optimise/survey.h"
#include "runtime/ir/dice.h"

namespace drillbook::optimiser {
namespace {

constexpr double countless = std::numeric_limits<double>::infinity();
constexpr double cost_of_a_lone_die = 5;
constexpr double cost_of_a_branch = 3;
/// Loops, lists and pools also keep trials from running side by side.
constexpr double cost_of_heavy_work = 30;

double most_of(Operand amount, const Ranges& ranges) {
  return static_cast<double>(std::max<Word>(range_of(amount, ranges).high, 0));
}

/// A d6 that is only ever tested for 4 or more is as good as a coin.
double sides_told_apart(const Program& program, const Draw& draw, Operand die) {
  if (die.is_variable() || die.literal() == 0) {
    return countless;
  }
  if (die.literal() < 0) {
    return static_cast<double>(custom_faces(program, die.literal()).size());
  }
  const Word sides = die.literal();
  Word alike = draw.output ? 1 : sides;
  const auto look_at = [&](const Scoring& scoring) {
    if (counts_dice(scoring) && scoring.operands[0].is_literal() && scoring.operands[1].is_literal()) {
      alike = std::gcd(alike, std::clamp<Word>(scoring.operands[0].literal(), 1, sides) - 1);
      alike = std::gcd(alike, std::clamp<Word>(scoring.operands[1].literal(), 0, sides));
    } else {
      alike = 1;
    }
  };
  std::for_each(draw.steps.begin() + 1, draw.steps.end(), [&](const Step& step) { look_at(step.scoring); });
  std::ranges::for_each(draw.totals, look_at, &Total::scoring);
  const Word told_apart = sides / alike;
  return static_cast<double>(told_apart);
}

double ways_of(const Program& program, const Draw& draw, const Ranges& ranges) {
  double dice = countless;
  double sides = countless;
  double ways = 1;
  for (const Step& step : draw.steps) {
    switch (step.kind) {
      case Step::Kind::roll: dice = most_of(step.amount, ranges); [[fallthrough]];
      case Step::Kind::chain:
        sides = sides_told_apart(program, draw, step.die);
        ways *= std::pow(sides, dice);
        break;
      case Step::Kind::reroll: ways *= std::pow(sides, std::min(dice, most_of(step.amount, ranges))); break;
      case Step::Kind::explode:
      case Step::Kind::compound: return countless;
      default: break;
    }
  }
  return ways;
}

double cost_of(const Draw& draw) {
  if (draw.input || draw.output) {
    return cost_of_heavy_work;
  }
  const bool is_lone_die = draw.steps.size() == 1 && draw.steps.front().amount == Operand(1);
  return is_lone_die ? cost_of_a_lone_die : cost_of_a_table_draw;
}

class Measurer {
 public:
  Measurer(const Program& program, const Ranges& ranges, Footprint& footprint)
      : program_(program), ranges_(ranges), footprint_(footprint) {}

  /// Gives the ways in which its dice can fall.
  double measure(const Instruction& instruction) {
    for_each_variable_read(instruction, [&](VariableId variable) { note(variable, footprint_.reads); });
    for_each_write(instruction, [&](VariableId variable) { note(variable, footprint_.writes); });
    if (const auto label = label_of(instruction)) {
      labels_.insert(*label);
    }
    return std::visit([&](const auto& op) { return measure_op(op); }, instruction.op);
  }

 private:
  void note(VariableId variable, std::vector<VariableId>& list) {
    footprint_.is_self_contained &= program_[variable].lifetime != Lifetime::global;
    if (program_[variable].lifetime != Lifetime::constant) {
      list.push_back(variable);
    }
  }

  double measure(const Block& block) {
    double ways = 1;
    for (const Instruction& instruction : block) {
      ways *= measure(instruction);
    }
    return ways;
  }

  void add_work(double cost) {
    footprint_.cost += cost;
    footprint_.is_only_arithmetic = false;
  }

  template <class Op>
  double measure_op(const Op& op) {
    if constexpr (is_one_of<Op, Compute, Select>) {
      ++footprint_.cost;
    } else if constexpr (is_one_of<Op, Get>) {
      footprint_.cost += cost_of_a_branch;
    } else if constexpr (is_one_of<Op, Draw>) {
      add_work(cost_of(op));
      return ways_of(program_, op, ranges_);
    } else if constexpr (is_one_of<Op, If>) {
      footprint_.cost += cost_of_a_branch;
      const double ways = measure(op.then);
      return std::max(ways, measure(op.otherwise));
    } else if constexpr (is_one_of<Op, Scope>) {
      return measure(op.body);
    } else if constexpr (is_one_of<Op, Count>) {
      add_work(cost_of_heavy_work);
      const double trips = static_cast<double>(range_of(op.last, ranges_).high) -
                           static_cast<double>(range_of(op.first, ranges_).low) + 1;
      return std::pow(measure(op.body), std::max(trips, 0.0));
    } else if constexpr (is_one_of<Op, Loop>) {
      add_work(cost_of_heavy_work);
      const bool rolls = measure(op.body) > 1;
      footprint_.is_self_contained &= !rolls;
    } else if constexpr (is_one_of<Op, Leave>) {
      footprint_.jumps_out |= !labels_.contains(op.label);
    } else if constexpr (is_one_of<Op, MakeList, Length, Set, Append, Slice, JoinPools, SortPool>) {
      add_work(cost_of_heavy_work);
    } else if constexpr (!is_one_of<Op, Copy, Fail>) {
      footprint_.is_self_contained = false;
    }
    return 1;
  }

  const Program& program_;
  const Ranges& ranges_;
  Footprint& footprint_;
  std::set<Label> labels_;
};

}  // namespace

Range range_of(Operand word, const Ranges& ranges) {
  if (word.is_literal()) {
    return point(word.literal());
  }
  return index(word.variable()) < ranges.size() ? ranges[index(word.variable())] : any_word;
}

bool overlap(const Variables& a, const Variables& b) {
  return std::ranges::any_of(a, [&](VariableId variable) { return std::ranges::binary_search(b, variable); });
}

void add_all(Variables& to, const Variables& more) {
  for (const VariableId variable : more) {
    if (const auto place = std::ranges::lower_bound(to, variable); place == to.end() || *place != variable) {
      to.insert(place, variable);
    }
  }
}

Footprint footprint_of(const Program& program, Outline& outline, Outline::Place first, Outline::Place end,
                       const Ranges& ranges) {
  Footprint footprint;
  Measurer measurer(program, ranges, footprint);
  for (Outline::Place place = first; place < end; place = outline[place].end) {
    footprint.ways *= measurer.measure(*outline[place].instruction);
  }
  footprint.is_self_contained &= !footprint.jumps_out;
  std::ranges::sort(footprint.reads);
  sort_distinct(footprint.writes);

  // A local is written before it is read, so one that nothing else writes has no earlier value.
  const auto is_own = [&](VariableId variable) {
    const auto& writers = outline.writers(variable);
    return !writers.empty() && writers.front() >= first && writers.back() < end;
  };
  const bool is_simple = end == first + 1;
  add_all(footprint.needs, footprint.reads);
  if (is_simple) {
    footprint.settles = footprint.writes;
  } else {
    std::ranges::copy_if(footprint.writes, std::back_inserter(footprint.settles), is_own);
    add_all(footprint.needs, footprint.writes);
    std::erase_if(footprint.needs, is_own);
  }
  return footprint;
}

bool is_read_elsewhere(const Outline& outline, VariableId variable, std::span<const VariableId> reads) {
  return std::ranges::equal_range(reads, variable).size() < outline.readers(variable).size();
}

}  // namespace drillbook::optimiser
