#include "compiler/jit/jit.h"

#include <utility>

#include "compiler/jit/native_code.h"
#include "compiler/jit/translate.h"
#include "compiler/jit/worker.h"

namespace drillbook::jit {
namespace {

class CompiledEngine final : public sample::Engine {
 public:
  CompiledEngine(std::unique_ptr<const sample::Prepared> prepared, const Limits& limits, NativeCode code)
      : Engine(limits), prepared_(std::move(prepared)), code_(std::move(code)) {}

  std::unique_ptr<sample::Worker> make_worker() const override {
    return compiled_worker(*prepared_, limits, code_.run_trials());
  }

 private:
  std::unique_ptr<const sample::Prepared> prepared_;
  NativeCode code_;
};

/// LLVM's time grows faster than the size of a function.
Effort effort_for(std::size_t op_count) {
  if (op_count <= 10'000) {
    return Effort::full;
  }
  return op_count <= 40'000 ? Effort::light : Effort::least;
}

}  // namespace

Compiled compile(const ir::Program& program, const Limits& limits) {
  auto prepared = std::make_unique<const sample::Prepared>(program);
  Survey found = survey(prepared->code);
  if (found.needs_interpreter) {
    return {.refusal = "only the interpreter can script dice or work out `chance` and `mean`"};
  }
  const Effort effort = effort_for(found.op_count);
  if (effort == Effort::least) {
    found.in_register.assign(found.in_register.size(), false);
  }
  NativeCode code([&](LLVMModuleRef module) { translate(*prepared, found, limits, module); }, effort);
  if (code.run_trials() == nullptr) {
    return {.refusal = "these rules could not be turned into machine code for this computer"};
  }
  return {.engine = std::make_unique<CompiledEngine>(std::move(prepared), limits, std::move(code))};
}

}  // namespace drillbook::jit
