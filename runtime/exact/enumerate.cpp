#include "runtime/exact/enumerate.h"

#include <span>
#include <vector>

#include "runtime/dice/budget.h"
#include "runtime/dice/cost.h"

namespace drillbook::exact {
namespace {

/// Gives each run the next sequence of faces, like an odometer whose wheels are added as they are needed.
class Odometer final : public sample::DiceSource {
 public:
  explicit Odometer(dice::Budget& budget) : memory_(budget) {}

  ir::Word pick(ir::Word sides) override {
    memory_.budget().spend(1);
    if (used_ == wheels_.size()) {
      memory_.push(wheels_, {0, sides});
    }
    return wheels_[used_++].side;
  }

  /// One over the chance of the sequence just rolled.
  mpz_class odds() const { return product(wheels_); }

  /// False after the last sequence.
  bool advance() {
    used_ = 0;
    while (!wheels_.empty() && ++wheels_.back().side == wheels_.back().sides) {
      wheels_.pop_back();
    }
    return !wheels_.empty();
  }

 private:
  struct Wheel {
    ir::Word side;
    ir::Word sides;
  };

  /// By halves, which keeps a very long sequence from taking quadratic time.
  static mpz_class product(std::span<const Wheel> wheels) {
    if (wheels.size() > 32) {
      return product(wheels.first(wheels.size() / 2)) * product(wheels.subspan(wheels.size() / 2));
    }
    mpz_class result = 1;
    for (const Wheel& wheel : wheels) {
      result *= wheel.sides;
    }
    return result;
  }

  dice::Holding memory_;
  std::vector<Wheel> wheels_;
  std::size_t used_ = 0;
};

}  // namespace

Solution<mpq_class> enumerate(const ir::Program& program, const Limits& limits, sample::RunOptions options,
                              std::int64_t most_dice) {
  dice::Budget budget(most_dice, limits.solver_bytes);
  dice::Holding memory(budget);
  Odometer odometer(budget);
  options.script.reset();
  options.source = &odometer;
  sample::Interpreter interpreter(program, limits);
  Outcomes<mpq_class> outcomes;
  try {
    do {
      sample::RunResult run = interpreter.run(options);
      if (run.fault) {
        return std::move(*run.fault);
      }
      const auto [outcome, is_new] = outcomes.try_emplace(std::move(run.outcome));
      outcome->second += mpq_class(1, odometer.odds());
      if (is_new) {
        memory.add(dice::tree_node_bytes + dice::bytes_of(outcome->second) +
                   static_cast<double>(outcome->first.size() * sizeof(ir::Word)));
      }
    } while (odometer.advance());
  } catch (const dice::Stopped& stopped) {
    return Fault{stopped.kind};
  }
  return outcomes;
}

}  // namespace drillbook::exact
