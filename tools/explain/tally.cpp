// To learn whether any run meets a probe, however rarely, the probe is made a failure: the solver then finds a run that
// fails, or proves that there is none. A few random runs come first, since they find most probes sooner.
#include "tools/explain/tally.h"

#include <tuple>
#include <variant>
#include <vector>

#include "runtime/ir/walk.h"
#include "tools/ask/excerpt.h"
#include "tools/ask/prepare.h"
#include "tools/ask/runner.h"

namespace drillbook::explain {
namespace {

constexpr std::uint64_t first_runs = 20;
constexpr std::uint64_t runs_in_place_of_proof = 2000;

class Explorer : public sample::Listener {
 public:
  Explorer(const lower::Probed& probed, const Limits& limits, const ask::Watcher& watcher, Tally& tally)
      : probed_(probed), limits_(limits), watcher_(watcher), tally_(tally), armed_(probed.lowered.program) {
    for (ir::Function& function : armed_.functions) {
      arm(function.body);
    }
  }

  void note(ir::Site site, const Words& /*words*/) override {
    if (const Probe* probe = probe_at(site)) {
      tally_.add(*probe);
    }
  }

  void dice(const sample::DiceEvent& /*event*/) override { has_rolled_ = true; }

  bool explore(bool is_example) {
    if (!probed_.lowered.needs_interpreter) {
      search(armed_);
      return is_complete_;
    }
    ask::Runner runner(probed_.lowered, limits_, watcher_);
    runner.before_mean = [&](ir::FunctionId function, const auto& arguments, const auto& globals) {
      if (means_.emplace(function, arguments, globals).second) {
        search(ask::excerpt(armed_, probed_.probes.twins.at(function), arguments, globals));
      }
    };
    ask::Dice dice{.script = is_example ? std::optional(Words{}) : std::nullopt};
    bool is_sound = std::holds_alternative<Datum>(runner.run(dice, this));
    // The solver cannot follow dice that are rolled outside a `chance` or `mean` in the same question.
    const bool is_random = has_rolled_ && !is_example;
    while (is_random && is_sound && dice.seed++ < runs_in_place_of_proof) {
      is_sound = std::holds_alternative<Datum>(runner.run(dice, this));
    }
    return is_complete_ && is_sound && !is_random;
  }

 private:
  const Probe* probe_at(ir::Site site) const {
    const auto found = probed_.probes.at.find(site);
    return found == probed_.probes.at.end() ? nullptr : &found->second;
  }

  void arm(ir::Block& block) const {
    for (ir::Instruction& instruction : block) {
      if (std::holds_alternative<ir::Note>(instruction.op) && probe_at(instruction.site) != nullptr) {
        instruction.op = ir::Fail{};
      }
      ir::for_each_block(instruction, [&](ir::Block& inner) { arm(inner); });
    }
  }

  /// Takes out the probes that have nothing more to tell, and says whether any is left.
  bool disarm(ir::Block& block) const {
    bool is_armed = false;
    std::erase_if(block, [&](const ir::Instruction& instruction) {
      const Probe* probe = probe_at(instruction.site);
      return probe != nullptr && !tally_.is_news(*probe);
    });
    for (ir::Instruction& instruction : block) {
      is_armed = is_armed || probe_at(instruction.site) != nullptr;
      ir::for_each_block(instruction, [&](ir::Block& inner) { is_armed = disarm(inner) || is_armed; });
    }
    return is_armed;
  }

  bool disarm(ir::Program& program) const {
    bool is_armed = false;
    for (ir::Function& function : program.functions) {
      is_armed = disarm(function.body) || is_armed;
    }
    return is_armed;
  }

  /// False if the fault is the rules' own, or a limit.
  bool learn_from(const Fault& fault) {
    const Probe* probe = fault.kind == Fault::Kind::failed ? probe_at(fault.site) : nullptr;
    if (probe != nullptr) {
      tally_.add(*probe);
    }
    return probe != nullptr;
  }

  /// A run that stops at a probe is made again without it.
  void sample_runs(ir::Program& program, std::uint64_t runs) {
    for (sample::RunOptions options; options.trial < runs && disarm(program);) {
      sample::Interpreter interpreter(program, limits_);
      for (; options.trial < runs; ++options.trial) {
        const auto fault = interpreter.run(options).fault;
        if (fault && learn_from(*fault)) {
          break;
        }
        if (fault && fault->kind == Fault::Kind::too_many_steps) {
          return;
        }
      }
    }
  }

  void search(ir::Program program) {
    ask::require_sound(program);
    sample_runs(program, first_runs);
    const exact::Options options = ask::solver_options(ask::Method::Kind::exact_if_quick, limits_, watcher_);
    while (disarm(program)) {
      const auto solution = exact::solve<double>(ask::optimised(program, limits_), limits_, options);
      const auto* fault = std::get_if<Fault>(&solution);
      if (fault == nullptr) {
        return;
      }
      if (!learn_from(*fault)) {
        is_complete_ = false;
        sample_runs(program, runs_in_place_of_proof);
        return;
      }
    }
  }

  const lower::Probed& probed_;
  const Limits& limits_;
  const ask::Watcher& watcher_;
  Tally& tally_;
  ir::Program armed_;
  std::set<std::tuple<ir::FunctionId, std::vector<sample::Value>, sample::Globals>> means_;
  bool has_rolled_ = false;
  bool is_complete_ = true;
};

}  // namespace

Tally::Record Tally::of(const check::Guard* effect) const {
  const auto found = effects.find(effect);
  return found == effects.end() ? Record{} : found->second;
}

bool Tally::is_news(const Probe& probe) const {
  const Record record = of(probe.effect);
  switch (probe.kind) {
    case Probe::Kind::enters: return !entered_routines.contains(probe.id);
    case Probe::Kind::finds: return !found_rules.contains(probe.id);
    case Probe::Kind::fires: return !record.fired;
    case Probe::Kind::skips: return !record.fired && probe.why > record.nearest;
    case Probe::Kind::swallowed: return !record.mattered && !record.swallowed_by.contains(probe.rival);
    case Probe::Kind::matters: return !record.mattered;
    default: return false;
  }
}

void Tally::add(const Probe& probe) {
  if (!is_news(probe)) {
    return;
  }
  switch (probe.kind) {
    case Probe::Kind::enters: entered_routines.insert(probe.id); break;
    case Probe::Kind::finds: found_rules.insert(probe.id); break;
    case Probe::Kind::fires: effects[probe.effect].fired = true; break;
    case Probe::Kind::skips: effects[probe.effect].nearest = probe.why; break;
    case Probe::Kind::swallowed: effects[probe.effect].swallowed_by.insert(probe.rival); break;
    case Probe::Kind::matters: effects[probe.effect].mattered = true; break;
    default: break;
  }
}

bool explore(const lower::Probed& probed, bool is_example, const Limits& limits, const ask::Watcher& watcher,
             Tally& tally) {
  tally.carried_rules.insert(probed.probes.carried_rules.begin(), probed.probes.carried_rules.end());
  return Explorer(probed, limits, watcher, tally).explore(is_example);
}

}  // namespace drillbook::explain
