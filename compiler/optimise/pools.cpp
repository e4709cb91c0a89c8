// Specialises the instructions on pools: follows their sizes and faces, drops the steps that do nothing, and answers
// the totals that need no dice.
#include "compiler/optimise/context.h"
#include "compiler/optimise/scoring.h"
#include "runtime/ir/dice.h"

namespace drillbook::optimiser {
namespace {

// How many earlier totals of one pool are looked through for the same scoring.
constexpr std::size_t totals_remembered = 8;

Range faces_of(const Context& context, Operand die) {
  const Range dice = context.facts.range(die);
  if (dice.low > 0) {
    return {1, dice.high};
  }
  if (!dice.is_point() || dice.low == 0) {
    return any_word;
  }
  const auto faces = custom_faces(context.source, dice.low);
  const auto [low, high] = std::minmax_element(faces.begin(), faces.end());
  return {*low, *high};
}

Range not_negative(Range amount) { return estimate(Operator::maximum, amount, point(0)).range; }

class DrawWalk {
 public:
  DrawWalk(Context& context, std::optional<VariableId> input, bool is_known_safe)
      : context_(context), is_known_safe_(is_known_safe) {
    output_.input = input;
    if (input) {
      faces_ = context.facts[*input].range;
      set_size(context.collection(*input).size());
    }
  }

  void add_step(Step step) {
    step.amount = context_.word(step.amount);
    step.die = context_.word(step.die);
    step.scoring = simplify(context_, in_output(step.scoring), faces_);
    if (apply(step)) {
      output_.steps.push_back(std::move(step));
    }
  }

  Scoring in_output(Scoring scoring) {
    context_.spend(scoring.operands.size() / 2);
    for (Operand& operand : scoring.operands) {
      operand = context_.word(operand);
    }
    return scoring;
  }

  Operand add_total(Scoring scoring) {
    scoring = simplify(context_, std::move(scoring), faces_);
    const Range each = scores(context_.facts, scoring, faces_, false);
    const Estimate here = estimate(Operator::multiply, each, sizes_);
    if (here.is_safe && (here.range.is_point() || (each.is_point() && size_))) {
      return here.range.is_point() ? here.range.low : context_.compute(Operator::multiply, *size_, each.low);
    }
    if (const auto earlier = find_total(scoring)) {
      return *earlier;
    }
    if (const auto indirect = here.is_safe ? total_from_origins(scoring) : std::nullopt) {
      return *indirect;
    }
    // Fusion may take a total earlier than it stands, but never a step.
    const Range sizes = is_idle() ? meet(context_.facts.anywhere(input().size()), allowed()) : sizes_;
    const Estimate early = estimate(Operator::multiply, scores(context_.facts, scoring, faces_, true), sizes);
    is_safe_ &= early.is_safe;
    const VariableId to = context_.fresh(Storage::word, {here.range, early.range});
    output_.totals.push_back({to, std::move(scoring)});
    return to;
  }

  /// Emits the draw, and gives its pool if that is wanted.
  std::optional<VariableId> finish(bool wants_pool) {
    if (is_idle()) {
      auto& remembered = input().totals;
      remembered.insert(remembered.begin(), output_.totals.begin(), output_.totals.end());
      remembered.resize(std::min(remembered.size(), totals_remembered));
      if (!output_.totals.empty()) {
        context_.emit(output_, is_safe_);
      }
      return output_.input;
    }
    if (wants_pool || output_.totals.empty()) {
      output_.output = context_.fresh_collection(Storage::pool, faces_, {size_});
      context_.collection(*output_.output).sifted = sifting();
    }
    context_.emit(output_, is_safe_ || is_known_safe_);
    context_.begin_era();
    if (wants_pool && !size_) {
      measure_pool(context_, *output_.output, sizes_);
    }
    return output_.output;
  }

  /// Whether the first roll is sure to be of too many dice.
  bool is_doomed = false;

 private:
  bool is_idle() const { return output_.steps.empty(); }
  Collection& input() { return context_.collection(*output_.input); }
  Range allowed() const { return {0, context_.limits.pool_dice}; }

  void set_size(Operand size) {
    size_ = size;
    set_sizes(context_.facts.range(size), false);
  }

  void set_sizes(Range sizes, bool may_be_too_many) {
    is_safe_ &= !may_be_too_many || allowed().contains(sizes);
    sizes_ = {std::clamp<Word>(sizes.low, 0, allowed().high), std::clamp<Word>(sizes.high, 0, allowed().high)};
  }

  void lose_size(Range sizes) {
    size_.reset();
    set_sizes(sizes, true);
  }

  std::optional<Operand> find_total(const Scoring& scoring) {
    for (const auto* totals : {&output_.totals, is_idle() ? &input().totals : &output_.totals}) {
      for (const Total& total : *totals) {
        if (same(total.scoring, scoring) && context_.facts.is_available(total.to)) {
          return total.to;
        }
      }
    }
    return std::nullopt;
  }

  std::optional<Sifted> sifting() const {
    const bool only_sifts = is_sifting_ && output_.steps.size() == 1;
    return only_sifts ? std::optional(Sifted{*output_.input, output_.steps.front().scoring}) : std::nullopt;
  }

  /// The same total, from the pools that this one was made of.
  std::optional<Operand> total_from_origins(const Scoring& scoring) {
    if (const auto joined = is_idle() ? input().joined : std::nullopt) {
      const Operand left = total_of(joined->first, scoring);
      return context_.compute(Operator::add, left, total_of(joined->second, scoring));
    }
    const auto sifted = is_idle() ? input().sifted : sifting();
    const auto rest = sifted ? leaving_out(context_, scoring, sifted->test, faces_) : std::nullopt;
    return rest ? std::optional(total_of(sifted->pool, *rest)) : std::nullopt;
  }

  /// Whether a first step drops as many dice as were counted to pass its test.
  bool drops_all_that_pass(const Step& step, Range passes) {
    const auto passing = passes == point(1) ? size_ : find_total(step.scoring);
    return is_idle() && truth_values.contains(passes) && passing && context_.facts.settled(*passing) == step.amount;
  }

  Operand total_of(Operand pool, const Scoring& scoring) {
    context_.spend(1);
    DrawWalk part(context_, pool.variable(), false);
    const Operand total = part.add_total(scoring);
    part.finish(false);
    return total;
  }

  /// Takes the fault of too many dice out into a branch, which leaves the roll itself free to move.
  void guard_amount(const Step& roll) {
    const Range amounts = context_.facts.range(roll.amount);
    is_doomed = amounts.low > allowed().high;
    if (is_doomed) {
      is_safe_ = is_known_safe_ = false;
      return;
    }
    if (amounts.high > allowed().high && !is_known_safe_) {
      const Draw faulting{.steps = {roll}, .output = context_.program.add_variable(Storage::pool)};
      const Operand is_too_many = context_.compute(Operator::less, allowed().high, roll.amount);
      context_.emit(If{is_too_many, {{faulting, marked(context_.site, false)}}, {}});
    }
    context_.facts.assume_within(roll.amount, at_most(allowed().high));
  }

  /// Follows the pool through a step, and tells whether the step does anything.
  bool apply(const Step& step) {
    const Range amounts = not_negative(context_.facts.range(step.amount));
    const Range passes = scores(context_.facts, step.scoring, faces_, false);
    const bool picks_none = amounts.high == 0 || passes == point(0) || sizes_.high == 0;
    switch (step.kind) {
      case Step::Kind::roll:
        guard_amount(step);
        set_size(context_.compute(Operator::maximum, step.amount, 0));
        faces_ = faces_of(context_, step.die);
        return true;
      case Step::Kind::chain:
        is_safe_ &= estimate(Operator::multiply, passes, sizes_).is_safe;
        lose_size(not_negative(estimate(Operator::multiply, passes, sizes_).range));
        faces_ = faces_of(context_, step.die);
        return true;
      case Step::Kind::highest:
      case Step::Kind::lowest: return keep(step.amount, amounts);
      case Step::Kind::reroll: return !picks_none;
      case Step::Kind::drop:
        if (!picks_none && drops_all_that_pass(step, passes)) {
          is_sifting_ = true;
          set_size(context_.compute(Operator::subtract, *size_, step.amount));
        } else if (!picks_none) {
          lose_size({std::max<Word>(sizes_.low - amounts.high, 0), sizes_.high});
        }
        return !picks_none;
      default:
        if (!picks_none) {
          add_waves(step.kind, amounts.high);
        }
        return !picks_none;
    }
  }

  bool keep(Operand amount, Range amounts) {
    if (amounts.low >= sizes_.high) {
      return false;
    }
    const Range kept = estimate(Operator::minimum, sizes_, amounts).range;
    if (size_) {
      set_size(context_.compute(Operator::minimum, *size_, context_.compute(Operator::maximum, amount, 0)));
    }
    sizes_ = kept;
    return true;
  }

  void add_waves(Step::Kind kind, Word amount) {
    const Range waves = clamped(1, Wide{amount} + 1);
    if (kind == Step::Kind::explode) {
      lose_size(estimate(Operator::multiply, sizes_, waves).range);
      return;
    }
    const Estimate sums = estimate(Operator::multiply, faces_, waves);
    is_safe_ &= sums.is_safe;
    faces_ = sums.range;
  }

  Context& context_;
  Draw output_;
  Range faces_ = no_word;  // Holds the die's own faces too, so a reroll stays within it.
  std::optional<Operand> size_;
  Range sizes_;
  bool is_sifting_ = false;
  bool is_safe_ = true;
  bool is_known_safe_;
};

}  // namespace

void measure_pool(Context& context, VariableId pool, Range size) {
  const VariableId measured = context.fresh_word(size);
  context.emit(Draw{.input = pool, .totals = {{measured, every_face()}}}, true);
  context.collection(pool).parts = {measured};
}

void walk(Context& context, const Draw& draw, bool is_safe) {
  DrawWalk walked(context, draw.input ? std::optional(context.value(*draw.input).variable()) : std::nullopt, is_safe);
  for (const Step& step : draw.steps) {
    walked.add_step(step);
  }
  std::vector<Operand> totals;
  totals.reserve(draw.totals.size());
  for (const Total& total : draw.totals) {
    totals.push_back(walked.add_total(walked.in_output(total.scoring)));
  }
  const auto pool = walked.finish(draw.output.has_value());
  if (walked.is_doomed) {
    context.is_reachable = false;
    return;
  }
  if (draw.output) {
    context.assign(*draw.output, *pool);
  }
  for (std::size_t i = 0; i < totals.size(); ++i) {
    context.assign(draw.totals[i].to, totals[i]);
  }
}

void walk(Context& context, const JoinPools& join) {
  const VariableId left = context.value(join.left).variable();
  const VariableId right = context.value(join.right).variable();
  const Operand size =
      context.compute(Operator::add, context.collection(left).size(), context.collection(right).size());
  const Range faces = hull(context.facts[left].range, context.facts[right].range);
  const VariableId pool = context.fresh_collection(Storage::pool, faces, {size});
  context.collection(pool).joined = {left, right};
  context.emit(JoinPools{pool, left, right}, context.facts.range(size).high <= context.limits.pool_dice);
  context.assign(join.to, pool);
}

void walk(Context& context, const SortPool& sort) {
  const VariableId pool = context.value(sort.pool).variable();
  const Operand size = context.collection(pool).size();
  const Word most = std::min(context.facts.range(size).high, context.limits.pool_dice);
  context.emit(SortPool{context.list_name(sort.to), pool}, most <= context.limits.list_items);
  bind_list(context, sort.to, context.facts[pool].range, {size});
}

}  // namespace drillbook::optimiser
