// A group grows backwards from one statement, through those that feed it and can sink to it. Of all the groups on the
// way that one die could stand for, the one that saves most is replaced.
#include <utility>

#include "compiler/optimise/outcome_dice.h"
#include "compiler/optimise/passes.h"
#include "compiler/optimise/safety.h"
#include "compiler/optimise/survey.h"

namespace drillbook::optimiser {
namespace {

constexpr double most_cases_of_a_group = 64;
constexpr std::size_t furthest_reach = 100;
// Finding the table for a case, and carrying each word in or out.
constexpr double cost_of_cases = 4;
constexpr double cost_of_a_word = 2;
constexpr double least_saving = 4;

struct Statement {
  Outline::Place place;
  Footprint footprint;
  bool is_merged = false;
};

struct Group {
  std::vector<std::size_t> members;  // Last first.
  Variables inputs;
  Variables outputs;
  double saving = 0;
};

class DrawMerger {
 public:
  explicit DrawMerger(DiceMaker& maker) : maker_(maker), outline_(maker.program) {}

  bool run() {
    merge_in(maker_.program[maker_.program.entry].body, 0);
    outline_.apply();
    return has_merged_;
  }

 private:
  /// Gives the place that follows the block.
  Outline::Place merge_in(const Block& block, Outline::Place place) {
    std::vector<Statement> statements;
    for (; statements.size() < block.size(); place = outline_[place].end) {
      statements.push_back({place, footprint_of(maker_.program, outline_, place, outline_[place].end, maker_.ranges)});
    }
    for (std::size_t last = statements.size(); last-- > 0;) {
      const Group group = best_group(statements, last);
      if (group.saving >= least_saving) {
        replace(statements, group);
      }
    }
    for (const Statement& statement : statements) {
      Outline::Place inner_place = statement.place + 1;
      if (!statement.is_merged) {
        for_each_block(*outline_[statement.place].instruction,
                       [&](const Block& inner) { inner_place = merge_in(inner, inner_place); });
      }
    }
    return place;
  }

  Group best_group(const std::vector<Statement>& statements, std::size_t last) {
    Group best;
    std::vector<std::size_t> members;
    Footprint whole;
    Footprint passed;  // Of the statements that the members must sink past.
    for (std::size_t next = last + 1; next-- > 0 && last - next < furthest_reach;) {
      const Footprint& own = statements[next].footprint;
      const bool feeds = next == last || overlap(own.writes, whole.needs);
      const bool can_sink = !overlap(own.writes, passed.needs) && !overlap(own.writes, passed.writes) &&
                            !overlap(own.needs, passed.writes);
      if (feeds && can_sink && !statements[next].is_merged && own.is_self_contained &&
          whole.ways * own.ways <= most_faces_of_a_die) {
        members.push_back(next);
        put_ahead(own, whole);
        if (!whole.is_only_arithmetic && whole.cost > best.saving + cost_of_a_table_draw) {
          best = std::max(best, group_of(members, whole),
                          [](const Group& a, const Group& b) { return a.saving < b.saving; });
        }
      } else if (next == last || own.jumps_out) {
        break;
      } else if (!statements[next].is_merged) {
        add_all(passed.needs, own.needs);
        add_all(passed.writes, own.writes);
      }
    }
    return best;
  }

  static void put_ahead(const Footprint& own, Footprint& whole) {
    std::erase_if(whole.needs, [&](VariableId variable) { return std::ranges::binary_search(own.settles, variable); });
    add_all(whole.needs, own.needs);
    add_all(whole.writes, own.writes);
    const auto added = whole.reads.insert(whole.reads.end(), own.reads.begin(), own.reads.end());
    std::inplace_merge(whole.reads.begin(), added, whole.reads.end());
    whole.is_only_arithmetic &= own.is_only_arithmetic;
    whole.ways *= own.ways;
    whole.cost += own.cost;
  }

  /// It saves nothing if no die can stand for it.
  Group group_of(const std::vector<std::size_t>& members, const Footprint& whole) const {
    if (maker_.cases_of(whole.needs) > most_cases_of_a_group) {
      return {};
    }
    Group group{members, whole.needs};
    for (const VariableId variable : whole.writes) {
      if (is_read_elsewhere(outline_, variable, whole.reads) || std::ranges::binary_search(whole.needs, variable)) {
        if (maker_.program[variable].storage != Storage::word) {
          return {};
        }
        group.outputs.push_back(variable);
      }
    }
    if (!group.outputs.empty()) {
      const auto words = static_cast<double>(group.inputs.size() + group.outputs.size() - 1);
      group.saving =
          whole.cost - cost_of_a_table_draw - (group.inputs.empty() ? 0 : cost_of_cases) - cost_of_a_word * words;
    }
    return group;
  }

  void replace(std::vector<Statement>& statements, const Group& group) {
    Excerpt excerpt{{}, group.inputs, group.outputs};
    for (auto member = group.members.rbegin(); member != group.members.rend(); ++member) {
      excerpt.statements.push_back(*outline_[statements[*member].place].instruction);
    }
    Outline::Node& last = outline_[statements[group.members.front()].place];
    auto draw = maker_.draw_for(std::move(excerpt), last.before, last.instruction->site);
    if (!draw) {
      return;
    }
    last.before.push_back({std::move(*draw), marked(last.instruction->site, true)});
    for (const std::size_t member : group.members) {
      statements[member].is_merged = outline_[statements[member].place].is_removed = true;
    }
    has_merged_ = true;
  }

  DiceMaker& maker_;
  Outline outline_;
  bool has_merged_ = false;
};

}  // namespace

bool merge_draws(DiceMaker& maker) { return DrawMerger(maker).run(); }

}  // namespace drillbook::optimiser
