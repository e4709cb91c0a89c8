#include "compiler/jit/jit.h"

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/jit/lane_worker.h"
#include "compiler/jit/native_code.h"
#include "compiler/jit/translate.h"
#include "compiler/jit/worker.h"
#include "runtime/sample/interpreter.h"

namespace drillbook::jit {
namespace {

class CompiledEngine final : public jit::Engine {
 public:
  CompiledEngine(std::unique_ptr<const sample::Prepared> prepared, const Limits& limits, NativeCode code,
                 std::unique_ptr<LaneCode> lanes)
      : jit::Engine(limits), prepared_(std::move(prepared)), code_(std::move(code)), lanes_(std::move(lanes)) {}

  std::unique_ptr<sample::Worker> make_worker() const override {
    if (prepared_->code.searches) {
      return sample::interpreting_worker(*prepared_, limits, make_rollouts());
    }
    auto scalar = compiled_worker(*prepared_, limits, code_.run_trials());
    return lanes_ ? lane_worker(*prepared_, limits, *lanes_, std::move(scalar)) : std::move(scalar);
  }

  std::unique_ptr<sample::Rollouts> make_rollouts() const override {
    return compiled_rollouts(*prepared_, limits, code_.run_trials());
  }

  std::uint64_t trials_in_lanes() const override { return lanes_ ? lanes_->trials_finished.load() : 0; }

 private:
  std::unique_ptr<const sample::Prepared> prepared_;
  NativeCode code_;
  std::unique_ptr<LaneCode> lanes_;
};

/// Even the least effort takes about 40 microseconds an op.
constexpr std::size_t most_ops = 250'000;

/// To find registers, LLVM walks a whole function for each of its locals. A whole battle takes far less than this.
constexpr std::size_t most_register_work = 20'000'000;

std::size_t register_work(const sample::Code& code, const Survey& found) {
  std::size_t work = 0;
  for (const std::size_t function : found.functions) {
    const sample::Routine& routine = code.routines[function];
    std::set<sample::Slot> locals;
    for (sample::Address address = routine.begin; address < routine.end; ++address) {
      for (const sample::Slot slot : code.details[address].writes) {
        if (found.homes[slot] == Home::local) {
          locals.insert(slot);
        }
      }
    }
    work += locals.size() * (routine.end - routine.begin);
  }
  return work;
}

/// Full effort takes three times as long, and some of LLVM's passes grow faster than a function does. It is kept for
/// whole battles, whose functions are small, and which then play three times as fast.
Effort effort_for(const Survey& found) {
  if (found.most_ops_in_a_function <= 30'000 && found.op_count <= 100'000) {
    return Effort::full;
  }
  return found.op_count <= 40'000 ? Effort::light : Effort::least;
}

LanePlan plan_for(const sample::Prepared& prepared, const Limits& limits, const Options& options) {
  return std::min(options.most_lanes, widest_lanes()) == 0 ? LanePlan{.refusal = "there are no vectors to use"}
                                                           : plan_lanes(prepared, limits);
}

}  // namespace

std::string why_no_lanes(const ir::Program& program, const Limits& limits) {
  const sample::Prepared prepared(program);
  return std::string(survey(prepared.code).needs_interpreter ? "only the interpreter can run it"
                                                             : plan_for(prepared, limits, {}).refusal);
}

Compiled compile(const ir::Program& program, const Limits& limits, const Options& options) {
  auto prepared = std::make_unique<const sample::Prepared>(program);
  Survey found = survey(prepared->code);
  if (found.needs_interpreter) {
    return {.refusal = "only the interpreter can script dice or work out `chance` and `mean`"};
  }
  if (found.op_count > most_ops) {
    return {.refusal = "these rules are too large to turn into machine code in a reasonable time"};
  }
  const Effort effort = register_work(prepared->code, found) > most_register_work ? Effort::least : effort_for(found);
  if (effort == Effort::least) {
    std::replace(found.homes.begin(), found.homes.end(), Home::local, Home::memory);
  }
  NativeCode code(translate(*prepared, found, limits), effort);
  if (code.run_trials() == nullptr) {
    return {.refusal = "these rules could not be turned into machine code for this computer"};
  }
  LanePlan plan = plan_for(*prepared, limits, options);
  std::string reason(plan.refusal);
  auto lanes = reason.empty() ? std::make_unique<LaneCode>(*prepared, std::move(plan), options) : nullptr;
  return {.engine = std::make_unique<CompiledEngine>(std::move(prepared), limits, std::move(code), std::move(lanes)),
          .why_no_lanes = std::move(reason)};
}

}  // namespace drillbook::jit
