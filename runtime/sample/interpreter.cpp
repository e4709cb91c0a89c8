#include "runtime/sample/interpreter.h"

#include "runtime/sample/runner.h"
#include "runtime/sample/search.h"
#include "runtime/sample/steps.h"

namespace drillbook::sample {
namespace {

/// One run, which does the ops that its machine pauses at.
class Run {
 public:
  Run(Runner& runner, const RunOptions& options, Fractions& fractions)
      : runner_(runner),
        machine_(runner.machine),
        roller_(runner.roller),
        options_(options),
        fractions_(fractions),
        search_(options.seed, options.trial, machine_.limits) {
    machine_.restart();
    roller_.stream = Stream::of_trial(options.seed, options.trial);
    roller_.script = options.script ? std::optional(Script{*options.script}) : std::nullopt;
    roller_.source = options.source;
    roller_.listener = options.listener;
  }

  std::optional<Fault> to_the_end(Words& outcome) {
    for (;; ++machine_.address) {
      if (auto fault = machine_.run()) {
        return fault;
      }
      if (machine_.address == finish_address) {
        machine_.read_operands(outcome);
        return check_script();
      }
      if (auto fault = do_paused_op()) {
        return fault;
      }
    }
  }

 private:
  std::optional<Fault> do_paused_op() {
    switch (machine_.op().code) {
      case Opcode::draw: return draw();
      case Opcode::choose: return choose();
      case Opcode::script_dice: return script_dice();
      case Opcode::expectation: return expectation();
      case Opcode::compute_fraction: return compute_fraction();
      default: note(); return std::nullopt;
    }
  }

  std::optional<Fault> draw() {
    if (roller_.script || roller_.source != nullptr) {
      return roller_.draw();
    }
    // Rolling a lone die takes the same from the stream as its short cut, and lets a listener see it.
    const bool show_lone_die = roller_.listener != nullptr &&
                               runner_.prepared.draws.plans[machine_.op().target].method == DrawPlan::Method::lone_die;
    return show_lone_die ? roller_.draw() : runner_.draw();
  }

  std::optional<Fault> choose() {
    if (options_.rollouts == nullptr && !own_rollouts_) {
      own_rollouts_ = interpreted_rollouts(runner_.prepared, machine_.limits);
    }
    auto answer = search_.choose(machine_, own_rollouts_ ? *own_rollouts_ : *options_.rollouts);
    if (auto* fault = std::get_if<Fault>(&answer)) {
      return std::move(*fault);
    }
    machine_.words[machine_.op().to] = std::get<ir::Word>(answer);
    return std::nullopt;
  }

  void note() {
    if (options_.listener != nullptr) {
      Words words;
      machine_.read_operands(words);
      options_.listener->note(machine_.detail().site(), words);
    }
  }

  std::optional<Fault> check_script() const { return roller_.script ? roller_.script->check_used_up() : std::nullopt; }

  std::optional<Fault> script_dice() {
    if (auto fault = check_script()) {
      return fault;
    }
    roller_.script = Script{.site = machine_.detail().site()};
    machine_.read_operands(roller_.script->faces);
    return std::nullopt;
  }

  std::optional<Fault> expectation() {
    std::vector<Value> arguments;
    for (const Slot slot : machine_.detail().reads) {
      arguments.push_back(machine_.value(slot));
    }
    Globals globals;
    for (const Slot slot : machine_.code.globals) {
      globals.emplace_back(static_cast<ir::VariableId>(slot), machine_.value(slot));
    }
    auto answer = options_.oracle(machine_.code.source<ir::Expectation>(machine_.address).function, arguments, globals);
    if (auto* fault = std::get_if<Fault>(&answer)) {
      return std::move(*fault);
    }
    machine_.words[machine_.op().to] = fractions_.intern(std::get<mpq_class>(answer));
    return std::nullopt;
  }

  std::optional<Fault> compute_fraction() {
    const auto kind = machine_.code.source<ir::ComputeFraction>(machine_.address).kind;
    const ir::Word left = machine_.words[machine_.op().a];
    const ir::Word right = machine_.words[machine_.op().b];
    if (!machine_.spend(steps_for_fractions(fractions_.operand_size(kind, left, right)))) {
      return machine_.fault(Fault::Kind::too_many_steps);
    }
    const auto result = fractions_.compute(kind, left, right);
    if (const auto* refusal = std::get_if<Fault::Kind>(&result)) {
      return machine_.fault(*refusal);
    }
    machine_.words[machine_.op().to] = std::get<ir::Word>(result);
    return std::nullopt;
  }

  Runner& runner_;
  Machine& machine_;
  Roller& roller_;
  const RunOptions& options_;
  Fractions& fractions_;
  Search search_;
  std::unique_ptr<Rollouts> own_rollouts_;
};

class InterpretedRollouts final : public Rollouts {
 public:
  InterpretedRollouts(const Prepared& prepared, const Limits& limits) : runner_(prepared, limits) {}

  std::variant<Rollout, Fault> play_out(const Machine& paused, ir::Word answer, Stream dice) override {
    const RunOptions options;
    Run run(runner_, options, fractions_);
    Machine& machine = runner_.machine;
    machine.become(paused);
    machine.words[machine.op().to] = answer;
    ++machine.address;
    runner_.roller.stream = dice;
    if (auto fault = run.to_the_end(outcome_)) {
      return *std::move(fault);
    }
    return Rollout{outcome_.front(), machine.steps_left};
  }

 private:
  Runner runner_;
  Fractions fractions_;
  Words outcome_;
};

class InterpretingWorker final : public Worker {
 public:
  InterpretingWorker(const Prepared& prepared, const Limits& limits, std::unique_ptr<Rollouts> rollouts)
      : runner_(prepared, limits), rollouts_(std::move(rollouts)) {}

  void set_inputs(const Words& inputs) override { runner_.set_inputs(inputs); }

  std::optional<TrialFault> run(std::uint64_t seed, std::uint64_t begin, std::uint64_t end, Tally& tally) override {
    RunOptions options{.seed = seed, .rollouts = rollouts_.get()};
    for (options.trial = begin; options.trial < end; ++options.trial) {
      if (auto fault = Run(runner_, options, fractions_).to_the_end(outcome_)) {
        return TrialFault{std::move(*fault), options.trial};
      }
      tally.add(outcome_, 1);
    }
    return std::nullopt;
  }

 private:
  Runner runner_;
  std::unique_ptr<Rollouts> rollouts_;
  Fractions fractions_;
  Words outcome_;
};

class InterpretingEngine final : public Engine {
 public:
  InterpretingEngine(const ir::Program& program, const Limits& limits) : Engine(limits), prepared_(program) {}

  std::unique_ptr<Worker> make_worker() const override { return interpreting_worker(prepared_, limits); }

 private:
  Prepared prepared_;
};

}  // namespace

struct Interpreter::Parts {
  Parts(const ir::Program& program, const Limits& limits) : prepared(program), runner(prepared, limits) {}

  Prepared prepared;
  Runner runner;
  Fractions fractions;
};

Interpreter::Interpreter(const ir::Program& program, const Limits& limits)
    : parts_(std::make_unique<Parts>(program, limits)) {}

Interpreter::~Interpreter() = default;

RunResult Interpreter::run(const RunOptions& options) {
  Fractions& fractions = options.fractions != nullptr ? *options.fractions : parts_->fractions;
  Words outcome;
  if (auto fault = Run(parts_->runner, options, fractions).to_the_end(outcome)) {
    return {{}, std::move(fault)};
  }
  return {std::move(outcome), std::nullopt};
}

std::unique_ptr<Worker> interpreting_worker(const Prepared& prepared, const Limits& limits,
                                            std::unique_ptr<Rollouts> rollouts) {
  return std::make_unique<InterpretingWorker>(prepared, limits, std::move(rollouts));
}

std::unique_ptr<Rollouts> interpreted_rollouts(const Prepared& prepared, const Limits& limits) {
  return std::make_unique<InterpretedRollouts>(prepared, limits);
}

std::unique_ptr<Engine> interpreting_engine(const ir::Program& program, const Limits& limits) {
  return std::make_unique<InterpretingEngine>(program, limits);
}

}  // namespace drillbook::sample
