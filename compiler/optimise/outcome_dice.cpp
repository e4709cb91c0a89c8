#include "compiler/optimise/outcome_dice.h"

#include <iterator>
#include <limits>
#include <map>
#include <unordered_map>
#include <utility>

#include "compiler/optimise/append.h"
#include "compiler/optimise/safety.h"
#include "compiler/optimise/survey.h"
#include "runtime/exact/solver.h"
#include "runtime/ir/dice.h"

namespace drillbook::optimiser {
namespace {

// The sampler allows less work for a table as the die's number grows.
constexpr std::size_t most_dice_made = 256;
constexpr std::size_t most_faces_in_all = 32'768;
constexpr std::size_t most_outcomes = 128;
/// So that no total of such dice, and no case's number, can overflow.
constexpr Range modest_words{-(Word{1} << 32), Word{1} << 32};

// About a millisecond for each try.
constexpr std::int64_t work_for_an_excerpt = 1'000'000;
constexpr int most_failures = 6;

Word size_of(Range range) { return range.high - range.low + 1; }

struct OutcomeDice {
  std::map<Words, Word> faces;  // By outcome.
  std::vector<Words> dice;      // By case.
};

/// Each outcome begins with the number of its case, from 1.
std::optional<OutcomeDice> dice_from(const exact::Outcomes<mpq_class>& outcomes, Word cases) {
  std::vector<mpz_class> sides(static_cast<std::size_t>(cases), 1);
  for (const auto& [outcome, chance] : outcomes) {
    mpz_class& common = sides[static_cast<std::size_t>(outcome.front() - 1)];
    common = lcm(common, mpq_class(chance * cases).get_den());
  }
  mpz_class in_all = 0;
  for (const mpz_class& count : sides) {
    in_all += count;
    if (count > most_faces_of_a_die || in_all > most_faces_in_all) {
      return std::nullopt;
    }
  }
  OutcomeDice made{.dice = std::vector<Words>(sides.size())};
  for (const auto& [outcome, chance] : outcomes) {
    if (!std::ranges::all_of(outcome, [](Word word) { return modest_words.contains(word); })) {
      return std::nullopt;
    }
    const auto which = static_cast<std::size_t>(outcome.front() - 1);
    const Word next_face = std::ssize(made.faces) + 1;
    const Word face = made.faces.try_emplace(Words(outcome.begin() + 1, outcome.end()), next_face).first->second;
    const mpq_class copies = chance * cases * sides[which];
    made.dice[which].insert(made.dice[which].end(), copies.get_num().get_ui(), face);
  }
  return made.faces.size() <= most_outcomes ? std::optional(std::move(made)) : std::nullopt;
}

Scoring scoring_for(const OutcomeDice& made, std::size_t output) {
  Scoring scoring{Scoring::Kind::listed, std::vector<Operand>(made.faces.size()), Words(made.faces.size())};
  for (const auto& [outcome, face] : made.faces) {
    scoring.faces[static_cast<std::size_t>(face - 1)] = face;
    scoring.operands[static_cast<std::size_t>(face - 1)] = outcome[output];
  }
  return scoring;
}

}  // namespace

double DiceMaker::cases_of(const Variables& inputs) const {
  double cases = 1;
  for (const VariableId input : inputs) {
    const Range range = range_of(input, ranges);
    if (program[input].storage != Storage::word || range.is_empty() || !modest_words.contains(range)) {
      return std::numeric_limits<double>::infinity();
    }
    cases *= static_cast<double>(size_of(range));
  }
  return cases;
}

/// It picks a case at random, and gives that case's number ahead of the outputs.
Program DiceMaker::program_of(Excerpt excerpt, Word cases) const {
  Function function{"excerpt", std::move(excerpt.inputs), std::move(excerpt.outputs), std::move(excerpt.statements)};
  const Variables inputs = function.parameters;
  Program small{.custom_dice = program.custom_dice};
  std::unordered_map<VariableId, VariableId> names;
  for_each_mention(function, [&](VariableId& variable) {
    const auto [name, is_new] = names.try_emplace(variable, static_cast<VariableId>(small.variables.size()));
    if (is_new) {
      small.variables.push_back(program[variable]);
    }
    variable = name->second;
  });
  // Some cases may never arise, and what was proved safe need not be so for those.
  for_each_instruction(function.body, [](Instruction& instruction) {
    if (auto* arithmetic = std::get_if<Compute>(&instruction.op)) {
      arithmetic->checked = true;
    }
  });

  const VariableId number = small.add_variable(Storage::word);
  const VariableId rest = small.add_variable(Storage::word);
  Block opening{{Draw{.steps = {{Step::Kind::roll, 1, cases}}, .totals = {{number, {}}}}},
                {Compute{rest, Operator::subtract, number, 1}}};
  for (const VariableId input : inputs) {
    const Range range = range_of(input, ranges);
    const VariableId name = names.at(input);
    opening.push_back({Compute{name, Operator::floor_modulo, rest, size_of(range)}});
    opening.push_back({Compute{name, Operator::add, name, range.low}});
    opening.push_back({Compute{rest, Operator::floor_divide, rest, size_of(range)}});
  }
  function.parameters.clear();
  function.body.insert(function.body.begin(), opening.begin(), opening.end());
  function.results.insert(function.results.begin(), number);
  small.functions.push_back(std::move(function));
  return small;
}

std::optional<Draw> DiceMaker::draw_for(Excerpt excerpt, Block& before, Site site) {
  const Variables inputs = excerpt.inputs;
  const Variables outputs = excerpt.outputs;
  const auto cases = static_cast<Word>(cases_of(inputs));
  if (failures_ == most_failures || program.custom_dice.size() + static_cast<std::size_t>(cases) > most_dice_made) {
    return std::nullopt;
  }
  const auto solution =
      exact::solve<mpq_class>(program_of(std::move(excerpt), cases), limits, {.work = work_for_an_excerpt});
  const auto* outcomes = std::get_if<exact::Outcomes<mpq_class>>(&solution);
  auto made = outcomes != nullptr ? dice_from(*outcomes, cases) : std::nullopt;
  if (!made) {
    ++failures_;
    return std::nullopt;
  }

  Word first_die = custom_die(program.custom_dice.size());
  std::ranges::move(made->dice, std::back_inserter(program.custom_dice));
  const auto compute = [&](Operator op, Operand left, Operand right) {
    return append_compute(program, before, op, left, right, marked(site, false));
  };
  Operand offset = 0;
  Word stride = 1;
  for (const VariableId input : inputs) {
    const Range range = range_of(input, ranges);
    offset = compute(Operator::add, offset, compute(Operator::multiply, input, stride));
    first_die += range.low * stride;
    stride *= size_of(range);
  }
  const Operand die = inputs.empty() ? first_die : compute(Operator::subtract, first_die, offset);
  Draw draw{.steps = {{Step::Kind::roll, 1, die}}};
  for (std::size_t output = 0; output < outputs.size(); ++output) {
    draw.totals.push_back({outputs[output], scoring_for(*made, output)});
  }
  return draw;
}

}  // namespace drillbook::optimiser
